! expect: unsafe
! needs: gfortran
! cause: not-initialised
! says: firstprivate
program offsets
  use omp_lib
  implicit none
  integer :: offset
  offset = 10
  !$omp parallel private(offset)
  print *, offset + omp_get_thread_num() ! here
  !$omp end parallel
end program
