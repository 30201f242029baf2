! expect: passed
module quadrature
  use iso_c_binding
  use mpi
  implicit none
contains
  real(c_double) function integrate(a, b, steps) bind(C)
    real(c_double), value :: a, b
    integer(c_long), value :: steps
    real(c_double) :: width, total
    integer(c_long) :: i
    integer :: rank, ranks, error

    call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
    call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
    width = (b - a)/steps
    total = 0
    do i = steps*rank/ranks + 1, steps*(rank + 1)/ranks
      total = total + 4/(1 + (a + (i - 0.5d0)*width)**2)
    end do
    call MPI_Allreduce(MPI_IN_PLACE, total, 1, MPI_REAL8, MPI_SUM, MPI_COMM_WORLD, error)
    integrate = total*width
  end function
end module
