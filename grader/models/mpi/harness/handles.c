/* Communicators and datatypes that pile up. A few that are kept until the end are no leak. */
#include "watch_mpi.h"

#define MOST_SITES 64
#define PILE 100

typedef struct {
    SlMpiCall call;
    const char *things, *cure;
    int live;
} Maker;

static Maker makers[MOST_SITES];

/* Counts one more for the current call. NULL where too many lines make handles. */
static Maker *count_one(const char *things, const char *cure)
{
    for (Maker *maker = makers; maker < makers + MOST_SITES; maker++) {
        if (!maker->call.site)
            *maker = (Maker){sl_mpi_call, things, cure, 0};
        if (maker->call.site == sl_mpi_call.site) {
            __atomic_add_fetch(&maker->live, 1, __ATOMIC_RELAXED);
            return maker;
        }
    }
    return NULL;
}

/* MPI calls these when it frees a handle that has their attribute. */
#define ON_FREE(name, Handle)                                                                      \
    static int name(Handle handle, int key, void *maker, void *unused)                             \
    {                                                                                              \
        (void)handle, (void)key, (void)unused;                                                     \
        if (maker)                                                                                 \
            __atomic_sub_fetch(&((Maker *)maker)->live, 1, __ATOMIC_RELAXED);                      \
        return MPI_SUCCESS;                                                                        \
    }

ON_FREE(on_communicator_freed, MPI_Comm)
ON_FREE(on_datatype_freed, MPI_Datatype)

void sl_mpi_count_communicator(MPI_Comm comm)
{
    static int key = MPI_KEYVAL_INVALID;
    if (!sl_is_program || sl_options.timed || comm == MPI_COMM_NULL)
        return;
    if (key == MPI_KEYVAL_INVALID)
        PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_communicator_freed, &key, NULL);
    PMPI_Comm_set_attr(comm, key, count_one("communicators", "MPI_Comm_free"));
}

int MPI_Type_commit(MPI_Datatype *type)
{
    static int key = MPI_KEYVAL_INVALID;
    if (!sl_is_program || sl_options.timed)
        return PMPI_Type_commit(type);
    sl_mpi_enter("%s", __func__);
    int result = PMPI_Type_commit(type);
    if (key == MPI_KEYVAL_INVALID)
        PMPI_Type_create_keyval(MPI_TYPE_NULL_COPY_FN, on_datatype_freed, &key, NULL);
    if (result == MPI_SUCCESS)
        PMPI_Type_set_attr(*type, key, count_one("datatypes", "MPI_Type_free"));
    return sl_mpi_leave(result);
}

void sl_mpi_refuse_piles(void)
{
    for (const Maker *maker = makers; maker < makers + MOST_SITES; maker++) {
        if (maker->live < PILE)
            continue;
        sl_advise("Release each with %s when you are done with it, or make one before the loop and "
                  "use it again. A long run would otherwise exhaust MPI's supply.",
                  maker->cure);
        sl_refuse(CAUSE_LEAK, maker->call.site, 0, "%d %s from %s at @1 are never freed.",
                  maker->live, maker->things, maker->call.name);
    }
}
