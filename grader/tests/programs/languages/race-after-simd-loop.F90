! expect: unsafe
! needs: gfortran
! cause: data-race
! says: !\$omp atomic
#define N 40
program total
  implicit none
  real :: a(N, N), s
  integer :: i, j
  s = 0
  !$omp parallel do
  do j = 1, N
    !$omp simd
    do i = 1, N
      a(i, j) = i
    end do
    s = s + a(1, j) ! here
  end do
  print *, s
end program
