// For workloads that run on an accelerator.
#pragma once

#include "lib/words/job.h"

// Fails the job if the setting `block`.enabled is false, where any access would be a bus error.
bool job_needs_block(Job* job, const char* block);
