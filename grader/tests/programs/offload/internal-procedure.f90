! expect: clean
! options: --emulate
! about: GCC lists all variables that the internal procedure shares as one block
program main
  implicit none
  real(8) :: u(10), total
  integer :: i
  u = 1
  total = 0
  !$acc data copy(u)
  !$acc parallel loop reduction(+:total)
  do i = 1, 10
    u(i) = 2
    total = total + 1
  end do
  call add_total()
  !$acc end data
  if (u(1) /= 12) stop 1
contains
  subroutine add_total()
    integer :: i
    !$acc parallel loop
    do i = 1, 10
      u(i) = u(i) + total
    end do
  end subroutine
end program
