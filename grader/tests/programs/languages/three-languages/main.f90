! expect: clean
! needs: gfortran
! prints: 5\.0
program mixed
  use sums
  print '(f4.1)', total(5)
end program
