/* OpenACC. */
#include "models/directives/directives.h"
#include "models/directives/hooks.h"
#include "models/openacc/dialect.h"
#include "models/openacc/terms.h"

/* A routine for data has a second name for a queue, and each has three more for Fortran. */
#define FORMS(name) name " " name "_32_h_ " name "_64_h_ " name "_array_h_ "
#define DATA_ROUTINE(name) FORMS("acc_" name) FORMS("acc_" name "_async")
// clang-format off
#define DATA_ROUTINES                                                                              \
    DATA_ROUTINE("copyin") DATA_ROUTINE("create") DATA_ROUTINE("copyout") DATA_ROUTINE("delete")   \
    DATA_ROUTINE("copyout_finalize") DATA_ROUTINE("delete_finalize") DATA_ROUTINE("update_device") \
    DATA_ROUTINE("update_self") DATA_ROUTINE("present_or_copyin")                                  \
    DATA_ROUTINE("present_or_create") FORMS("acc_is_present")
// clang-format on

static const Directives openacc = {
    .variable = "SPEEDLAB_ACC",
    .gcc_flag = "-fopenacc",
    .nvc_flag = "-acc=gpu",
    .probe = "models/openacc/harness/probe.c",
    .runtime_file = "models/openacc/harness/runtime.c",
    .watch_file = "models/openacc/harness/watch.c",
    .wrapped =
        "GOACC_parallel_keyed GOACC_data_start GOACC_enter_data GOACC_exit_data GOACC_update "
        "GOACC_enter_exit_data",
    .offloads = "__*acc*",
    .uncounted_copies = "acc_copy* acc_update* acc_memcpy*",
    .on_gpu = "ACC_DEVICE_TYPE=nvidia",
    .on_host = "ACC_DEVICE_TYPE=host",
    .terms = &openacc_terms,
    .dialect = &openacc_dialect,
    .marks_function = "acc routine",
    .emulator_files = "models/openacc/harness/emulated.c models/openacc/harness/emulated_library.c",
    .diverted = DIVERTED_BY_BOTH DATA_ROUTINES
    "GOACC_data_end GOACC_data_start GOACC_declare GOACC_enter_data GOACC_enter_exit_data "
    "GOACC_exit_data GOACC_parallel_keyed GOACC_update GOACC_wait acc_async_test "
    "acc_async_test_all acc_async_test_all_h_ acc_async_test_h_ acc_async_wait acc_async_wait_all "
    "acc_attach acc_attach_async acc_detach acc_detach_async acc_detach_finalize "
    "acc_detach_finalize_async acc_deviceptr acc_free acc_get_device_num acc_get_device_num_h_ "
    "acc_get_device_type acc_get_device_type_h_ acc_get_num_devices acc_get_num_devices_h_ "
    "acc_get_property acc_get_property_string acc_hostptr acc_init acc_init_h_ acc_malloc "
    "acc_map_data acc_memcpy_device acc_memcpy_device_async acc_memcpy_from_device "
    "acc_memcpy_from_device_async acc_memcpy_to_device acc_memcpy_to_device_async acc_on_device "
    "acc_on_device_h_ acc_pcopyin acc_pcreate acc_set_device_num acc_set_device_num_h_ "
    "acc_set_device_type acc_set_device_type_h_ acc_shutdown acc_shutdown_h_ acc_unmap_data "
    "acc_wait acc_wait_all acc_wait_all_async acc_wait_all_async_h_ acc_wait_all_h_ acc_wait_async "
    "acc_wait_async_h_ acc_wait_h_ ",
};

const Model openacc_model = {
    .name = "openacc",
    .title = "OpenACC",
    .language = &c_language,
    .offloads = TRUE,
    .block = "gang",
    .equip = directives_equip,
    .without_gpu = directives_without_gpu,
    .details = &openacc,
    .hooks = &directives_hooks,
};
