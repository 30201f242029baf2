! expect: compile-error
! never: was not found
! needs: gfortran
module sizes
  implicit none
  integer, parameter :: n = missing ! here
end module

program show
  use sizes
  print *, n
end program
