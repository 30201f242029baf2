module forces
  implicit none
contains
  real(8) function spring(x) ! here
    real(8), value :: x
    spring = -2 * x
  end function
end module
