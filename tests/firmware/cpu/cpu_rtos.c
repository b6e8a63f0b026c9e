// Three tasks under pre-emption: each keeps a private sum, and they share two counters.
#include <stdio.h>
#include <stdlib.h>

#include "tests/firmware/cpu/tiny_kernel.h"

enum { ROUNDS = 20000 };

static uint64_t sums[KERNEL_TASKS];
static volatile unsigned locked_count;
static unsigned atomic_count;
static unsigned finished;

static void task(unsigned number) {
    if (number == 0) kernel_start_tick(317);
    uint64_t sum = 0;
    for (uint32_t i = 1; i <= ROUNDS; ++i) {
        sum += (uint64_t)i * i * (number + 1);
        kernel_lock();
        ++locked_count;
        kernel_unlock();
        __atomic_add_fetch(&atomic_count, 1, __ATOMIC_RELAXED);
        if (i % 1000 == number) kernel_yield();
    }
    sums[number] = sum;
    if (__atomic_add_fetch(&finished, 1, __ATOMIC_SEQ_CST) < KERNEL_TASKS) {
        for (;;) cpu_wait_for_interrupt();
    }
    kernel_lock();
    printf("%llu %llu %llu %u %u %u %u\n", sums[0], sums[1], sums[2], locked_count, atomic_count,
           kernel_ticks, kernel_switches);
    exit(0);
}

int main(void) {
    kernel_start(task);
    return 1;
}
