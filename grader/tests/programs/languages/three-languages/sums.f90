module sums
  use iso_c_binding
  interface
    real(c_double) function total(n) bind(C)
      import
      integer(c_int), value :: n
    end function
  end interface
end module
