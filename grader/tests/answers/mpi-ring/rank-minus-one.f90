! expect: unsafe|crashed
! cause: bad-rank
subroutine ring(n, send, recv) bind(C)
  use iso_c_binding
  use mpi_f08
  implicit none
  integer(c_int), value :: n
  real(c_double), intent(in) :: send(n)
  real(c_double), intent(out) :: recv(n)
  integer :: rank, ranks, next, before

  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  next = modulo(rank + 1, ranks)
  before = mod(rank - 1, ranks)
  call MPI_Sendrecv(send, n, MPI_DOUBLE_PRECISION, next, 0, recv, n, MPI_DOUBLE_PRECISION, &
                    before, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
end subroutine
