! expect: unsafe|crashed
! cause: out-of-bounds
! says: MPI_STATUS_SIZE
! needs: gfortran mpifort
program exchange
  implicit none
  include 'mpif.h'
  integer :: rank, error, status
  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Sendrecv_replace(rank, 1, MPI_INTEGER, 0, 0, 0, 0, MPI_COMM_SELF, status, error) ! here
  call MPI_Finalize(error)
end program
