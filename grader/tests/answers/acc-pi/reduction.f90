! expect: passed
function integrate(a, b, steps) bind(C)
  use iso_c_binding
  implicit none
  real(c_double), value :: a, b
  integer(c_long), value :: steps
  real(c_double) :: integrate, width, x, total
  integer(c_long) :: i

  width = (b - a)/steps
  total = 0
  !$acc parallel loop private(x) reduction(+:total)
  do i = 1, steps
    x = a + (i - 0.5d0)*width
    total = total + 4/(1 + x*x)
  end do
  integrate = total*width
end function
