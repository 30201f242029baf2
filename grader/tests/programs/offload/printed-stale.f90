! expect: unsafe
! cause: not-copied-back
program main
  use omp_lib
  implicit none
  real(8), allocatable :: a(:)
  integer :: i
  allocate(a(30))
  a = 0
  !$omp target enter data map(to: a)
  !$omp target teams distribute parallel do
  do i = 1, 30
    if (.not. omp_is_initial_device()) a(i) = i
  end do
  print *, a(1:9:2) ! here
  !$omp target exit data map(from: a)
end program
