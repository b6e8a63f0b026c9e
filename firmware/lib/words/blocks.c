#include "lib/words/blocks.h"

#include <stdio.h>
#include <string.h>

#include "runtime/host.h"

bool job_needs_block(Job* job, const char* block) {
    char setting[48];
    char value[8];
    snprintf(setting, sizeof setting, "%s.enabled", block);
    if (!host_setting(setting, value, sizeof value) || strcmp(value, "false") != 0) return true;
    return job_fail(job, "this job needs %s=true", setting);
}
