// expect: clean
// prints: \Aalone\n\z
#include <stdio.h>
#ifdef USE_MPI
#include <mpi.h>
#endif

int main(void)
{
#ifdef USE_MPI
    MPI_Init(NULL, NULL);
    MPI_Finalize();
#endif
    puts("alone");
}
