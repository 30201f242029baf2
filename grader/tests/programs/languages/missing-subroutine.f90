! expect: compile-error
! needs: gfortran
! says: uses `solve`, which
program solver
  call solve(1) ! here
end program
