#include "lib/words/blocks.h"

#include "apps/pairing/jobs.h"
#include "drivers/hydra.h"
#include "runtime/soc.h"

const accel_t* job_hydra(Job* job) {
    static accel_t hydra;
    static bool is_open;
    if (is_open) return &hydra;
    if (!job_needs_block(job, "hydra")) return NULL;
    const int error = hydra_open(&hydra, SOC_HYDRA_BASE);
    if (error != 0) {
        job_fail(job, "hydra: %s", accel_error_name(error));
        return NULL;
    }
    accel_sleep_while_waiting(&hydra, SOC_IRQ_HYDRA);
    is_open = true;
    return &hydra;
}
