! expect: clean
! needs: gfortran
program limits
  implicit none
  real(8), allocatable :: partly_set(:), copy(:)
  allocate (partly_set(10))
  partly_set(1) = huge(1d0)
  copy = partly_set
  print *, '***** limits *****'
  print *, copy(1), -huge(1), 2*copy(1)
end program
