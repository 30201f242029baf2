! expect: compile-error
! needs: gfortran
! says: module `grid` was not found
program solver
  use grid ! here
end program
