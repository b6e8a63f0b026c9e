#include "runtime/interrupts.h"
#include "runtime/soc.h"

typedef union {
    void (*handler)(void);
    void* stack_top;
} Vector;

extern char link_stack_top[];

// The simulator recognises this loop, and explains the exception that led here.
void Default_Handler(void) {
    for (;;) {
    }
}

#define WEAK_HANDLER(number, name) void name(void) __attribute__((weak, alias("Default_Handler")));
SOC_HANDLERS(WEAK_HANDLER)

#define VECTOR(number, name) [number] = {.handler = (name)},

// The named handlers replace the range of defaults before them.
#pragma GCC diagnostic ignored "-Woverride-init"
__attribute__((section(".vectors"), used)) const Vector vector_table[16 + SOC_IRQ_COUNT] = {
    [0] = {.stack_top = link_stack_top},
    [1] = {.handler = Reset_Handler},
    [16 ... 15 + SOC_IRQ_COUNT] = {.handler = Default_Handler},
    SOC_HANDLERS(VECTOR)};
