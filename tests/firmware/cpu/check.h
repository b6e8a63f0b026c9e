// A small frame for firmware that checks the CPU from inside. It prints a line for each failure.
#pragma once

#include <stdio.h>
#include <string.h>

#include "runtime/cpu.h"
#include "runtime/soc.h"

#define SCB_SHPR(exception) REG8(0xE000ED14U + (exception))
#define READ_SPECIAL(name)                                          \
    ({                                                              \
        uint32_t value;                                             \
        __asm__ volatile("mrs %0, " #name : "=r"(value)::"memory"); \
        value;                                                      \
    })
#define WRITE_SPECIAL(name, value) \
    __asm__ volatile("msr " #name ", %0; isb" ::"r"(value) : "memory")
#define CHECK(actual, expected) check_equal(__LINE__, (uint32_t)(actual), (uint32_t)(expected))

enum { NMI = 2, HARD_FAULT, MEM_MANAGE, BUS_FAULT, USAGE_FAULT };
enum { SVCALL = 11, PENDSV = 14, SYSTICK = 15, IRQ0 = 16 };

typedef void (*Function)(void);

static _Alignas(512) Function vectors[IRQ0 + SOC_IRQ_COUNT];
static unsigned checks;
static unsigned failures;

static void check_equal(int line, uint32_t actual, uint32_t expected) {
    ++checks;
    if (actual == expected) return;
    ++failures;
    printf("line %d: 0x%lx, expected 0x%lx\n", line, (unsigned long)actual,
           (unsigned long)expected);
}

static inline void barrier(void) {
    __asm__ volatile("dsb; isb" ::: "memory");
}

// Runs the cases often enough for the translator to take them over.
static inline int run_cases(const Function* cases, size_t count) {
    for (unsigned i = 0; i < IRQ0 + SOC_IRQ_COUNT; ++i)
        vectors[i] = (Function)REG32(SCB_VTOR + 4 * i);
    SCB_VTOR = (uint32_t)vectors;
    for (int round = 0; round < 40 && failures == 0; ++round) {
        for (size_t i = 0; i < count; ++i) cases[i]();
    }
    printf("%u checks, %u failed\n", checks, failures);
    return failures != 0;
}

#define RUN_CASES(...)                                         \
    int main(void) {                                           \
        static const Function cases[] = {__VA_ARGS__};         \
        return run_cases(cases, sizeof cases / sizeof *cases); \
    }
