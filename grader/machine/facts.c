#include "machine/facts.h"

#include "base/files.h"
#include "base/kit.h"
#include "base/text.h"
#include "base/tools.h"
#include "run/process.h"

#include <gnu/libc-version.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>
#include <unistd.h>

G_GNUC_PRINTF(3, 4) static void note(json_t *section, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_object_set_new(section, name, json_text(text));
}

static json_t *system_facts(Machine *machine)
{
    json_t *facts = json_object();
    g_autofree char *system = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    struct utsname kernel = {0};
    uname(&kernel);
    note(facts, "speedlab", "%s", SPEEDLAB_VERSION);
    note(facts, "system", "%s", system ? system : "unknown");
    note(facts, "kernel", "%s, %s", kernel.release, kernel.machine);
    note(facts, "glibc", "%s", gnu_get_libc_version());
    note(facts, "root", "%s", geteuid() == 0 ? "yes" : "no");
    const Gpu *gpu = machine_gpu(machine);
    if (gpu)
        note(facts, "GPU", "compute capability %d.%d, %.1f GiB, driver for CUDA %d.%d%s",
             gpu->capability / 10, gpu->capability % 10, gpu->memory_gib, CUDA_MAJOR(gpu->driver),
             CUDA_MINOR(gpu->driver), gpu->exclusive ? ", exclusive mode" : "");
    return facts;
}

static json_t *tool_facts(void)
{
    static const char *const tools[][2] = {
        {"gcc", NULL},
        {"cc", NULL},
        {"g++", "SPEEDLAB_CXX"},
        {"gfortran", "SPEEDLAB_FC"},
        {"clang", "SPEEDLAB_CLANG"},
        {"ld", NULL},
        {"nvcc", "SPEEDLAB_NVCC"},
        {"nvc", NULL},
        {"mpicc", "SPEEDLAB_MPICC"},
        {"mpiexec", "SPEEDLAB_MPIEXEC"},
        {"srun", NULL},
        {"bwrap", "SPEEDLAB_BWRAP"},
        {"pandoc", NULL},
    };
    json_t *facts = json_object();
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++) {
        g_autofree char *path = tool_find(tools[i][1], tools[i][0]);
        g_autoptr(Words) argv = path ? words_of(path, "--version") : NULL;
        g_autofree char *text =
            path ? process_output(&(Command){.argv = argv}, "ask the version", NULL) : NULL;
        g_autofree char *version = text ? text_match(text, "^.*\\d\\.\\d.*$", 0) : NULL;
        if (path)
            note(facts, tools[i][0], "%s: %.120s", path, version ? version : "it gives no version");
        else
            note(facts, tools[i][0], "not found");
    }
    return facts;
}

static void note_folder(json_t *facts, const char *name, const char *path)
{
    struct statvfs disk;
    if (statvfs(path, &disk) != 0) {
        note(facts, name, "%s: %s", path, g_strerror(errno));
        return;
    }
    g_autofree char *room = text_size((double)disk.f_bavail * (double)disk.f_frsize);
    note(facts, name, "%s: %s free%s%s", path, room, disk.f_flag & ST_NOEXEC ? ", noexec" : "",
         access(path, W_OK) == 0 ? "" : ", read-only");
}

static json_t *folder_facts(void)
{
    json_t *facts = json_object();
    g_autofree char *kit = kit_path("");
    g_autofree char *cache = user_cache_path("");
    note_folder(facts, "kit", kit);
    note_folder(facts, "cache", cache);
    note_folder(facts, "temporary", g_get_tmp_dir());
    note_folder(facts, "shared memory", "/dev/shm");
    return facts;
}

static json_t *limit_facts(void)
{
    static const struct {
        const char *name;
        int resource;
    } limits[] = {
        {"processes", RLIMIT_NPROC},
        {"open files", RLIMIT_NOFILE},
        {"CPU seconds", RLIMIT_CPU},
        {"bytes of address space", RLIMIT_AS},
        {"bytes of stack", RLIMIT_STACK},
        {"bytes of a file", RLIMIT_FSIZE},
        {"bytes of locked memory", RLIMIT_MEMLOCK},
    };
    json_t *facts = json_object();
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        struct rlimit limit;
        if (getrlimit(limits[i].resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
            note(facts, limits[i].name, "%llu", (unsigned long long)limit.rlim_cur);
    }
    return facts;
}

static json_t *variable_facts(void)
{
    g_autoptr(GRegex) wanted =
        g_regex_new("^(SPEEDLAB_\\w+|PATH|LD_LIBRARY_PATH|LD_PRELOAD|LOADEDMODULES|"
                    "CUDA_VISIBLE_DEVICES|NVCC_\\w+|OMP_\\w+|PE_ENV|I_MPI_HYDRA_BOOTSTRAP|"
                    "SLURM_(JOB_ID|JOB_NUM_NODES|NTASKS|CPUS_PER_TASK|MPI_TYPE))$",
                    G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) names = g_listenv();
    json_t *facts = json_object();
    for (char **name = names; *name; name++)
        if (g_regex_match(wanted, *name, 0, NULL))
            note(facts, *name, "%s", g_getenv(*name));
    return facts;
}

json_t *machine_facts(Machine *machine)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "system", system_facts(machine), "tools",
                     tool_facts(), "folders", folder_facts(), "limits", limit_facts(), "variables",
                     variable_facts());
}
