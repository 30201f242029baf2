! expect: compile-error
! says: no `acc routine` directive
program main
  use forces
  implicit none
  real(8) :: x(10)
  integer :: i
  !$acc parallel loop
  do i = 1, 10
    x(i) = spring(real(i, 8))
  end do
  print *, sum(x)
end program
