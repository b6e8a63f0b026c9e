// The runtime's own way into semihosting. Applications use the C library and runtime/host.h.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Arm's "Semihosting for AArch32 and AArch64", chapter 6.
enum {
    SYS_OPEN = 0x01,
    SYS_CLOSE = 0x02,
    SYS_WRITE = 0x05,
    SYS_READ = 0x06,
    SYS_GET_CMDLINE = 0x15,
    SYS_EXIT_EXTENDED = 0x20,
};

static inline int32_t semihosting_call(uint32_t operation, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return (int32_t)r0;
}

// Finds out which host this is, and returns main's arguments.
char** host_start(int* argc);
