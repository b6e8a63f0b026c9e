// The operations of the `pairing` workload.
#pragma once

#include "lib/words/job.h"

void run_ate(Job* job);
void run_check(Job* job);
