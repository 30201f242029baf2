! expect: clean
! prints: 64
! needs: gfortran
program squares
  use iso_c_binding
  interface
    integer(c_int) function last_square(n) bind(C)
      import
      integer(c_int), value :: n
    end function
  end interface
  print *, last_square(9)
end program
