/* OpenACC. */
#include "models/directives/directives.h"
#include "models/directives/hooks.h"
#include "models/openacc/dialect.h"
#include "models/openacc/terms.h"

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
    .emulator_files = "models/openacc/harness/emulated.c models/openacc/harness/emulated_library.c",
    .diverted = DIVERTED_BY_BOTH
    "GOACC_data_end GOACC_data_start GOACC_declare GOACC_enter_data GOACC_enter_exit_data "
    "GOACC_exit_data GOACC_parallel_keyed GOACC_update GOACC_wait acc_async_test "
    "acc_async_test_all acc_async_wait acc_async_wait_all acc_attach acc_attach_async "
    "acc_copyin acc_copyin_async acc_copyout acc_copyout_async acc_copyout_finalize "
    "acc_copyout_finalize_async acc_create acc_create_async acc_delete acc_delete_async "
    "acc_delete_finalize acc_delete_finalize_async acc_deviceptr acc_free acc_get_device_num "
    "acc_get_device_type acc_get_num_devices acc_hostptr acc_init acc_is_present acc_malloc "
    "acc_map_data acc_memcpy_device acc_memcpy_device_async acc_memcpy_from_device "
    "acc_memcpy_from_device_async acc_memcpy_to_device acc_memcpy_to_device_async acc_on_device "
    "acc_pcopyin acc_pcreate acc_present_or_copyin acc_present_or_create acc_set_device_num "
    "acc_set_device_type acc_shutdown acc_unmap_data acc_update_device acc_update_device_async "
    "acc_update_self acc_update_self_async acc_wait acc_wait_all acc_wait_all_async "
    "acc_wait_async ",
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
