// The operations of the `pairing` workload.
#pragma once

#include "drivers/accelerator.h"
#include "lib/words/job.h"

// The handle of the block, opened at its first use. Fails the job if the block is not there.
const accel_t* job_hydra(Job* job);

void run_ate(Job* job);
void run_check(Job* job);
void run_formula(Job* job);
void run_tate(Job* job);
