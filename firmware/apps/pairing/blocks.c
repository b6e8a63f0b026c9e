#include "lib/words/blocks.h"

#include "apps/pairing/jobs.h"
#include "drivers/hydra.h"
#include "runtime/soc.h"

typedef struct {
    const char* name;
    int (*open)(accel_t* handle, uintptr_t base);
    uintptr_t base;
    unsigned irq;
    bool is_open;
    accel_t handle;
} Block;

static const accel_t* open_once(Job* job, Block* block) {
    if (block->is_open) return &block->handle;
    if (!job_needs_block(job, block->name)) return NULL;
    const int error = block->open(&block->handle, block->base);
    if (error != 0) {
        job_fail(job, "%s: %s", block->name, accel_error_name(error));
        return NULL;
    }
    accel_sleep_while_waiting(&block->handle, block->irq);
    block->is_open = true;
    return &block->handle;
}

const accel_t* job_hydra(Job* job) {
    static Block hydra = {
        .name = "hydra", .open = hydra_open, .base = SOC_HYDRA_BASE, .irq = SOC_IRQ_HYDRA};
    return open_once(job, &hydra);
}
