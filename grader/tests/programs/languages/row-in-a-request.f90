! expect: unsafe
! cause: buffer-in-use
! says: MPI_Wait at line 18 .* not contiguous
! needs: gfortran mpifort
program exchange
  use mpi
  implicit none
  integer :: rank, request, error
  real(8) :: a(5, 5)
#ifdef NOT_DEFINED
  call MPI_Abort(MPI_COMM_WORLD, 1, error)
#endif
  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  a = rank
  call MPI_Irecv(a(1, :), 5, MPI_REAL8, 1 - rank, 0, MPI_COMM_WORLD, request, error) ! here
  call MPI_Send(a(:, 2), 5, MPI_REAL8, 1 - rank, 0, MPI_COMM_WORLD, error)
  call MPI_Wait(request, MPI_STATUS_IGNORE, error)
  call MPI_Finalize(error)
end program
