/* Short enough to count by hand. The figures are cycles of a Cortex-M3 with no wait state on its
 * own memories; tests/system/test_profile.py adds them up. */
    .syntax unified
    .thumb

#include "function.inc"

    .section .vectors, "a"
    .global vector_table
vector_table:
    .word 0x20001000, Reset_Handler
    .fill 12, 4, 0
    .word pend_handler, tick_handler

    .text
function Reset_Handler
    movs r4, #10
1:  bl wrapper
    subs r4, #1
    bne 1b
    bl touch_bus
    bl interrupted
    bl doze
    movs r0, #0x18 /* SYS_EXIT, with ADP_Stopped_ApplicationExit. */
    ldr r1, =0x20026
    bkpt 0xab
    b .

function wrapper
    movs r0, #1 /* 1 */
    b leaf      /* 2 */

function pend_handler
    movs r0, #0 /* 1, after 12 of stacking. */
    bx lr       /* With unstacking. */

function leaf
    adds r0, #1 /* 1 */
    adds r0, #1 /* 1 */
    bx lr       /* 2 */

/* Five words cross the bus. */
function touch_bus
    mov r0, #0x21000000
    str r1, [r0]
    ldm r0, {r0-r3}
    bx lr

function interrupted
    ldr r0, =0xe000ed04 /* ICSR */
    mov r1, #(1 << 28)  /* PENDSVSET */
    str r1, [r0]
    isb
    bx lr

/* Sleeps for most of 1,000 cycles. */
function doze
    ldr r0, =0xe000e010 /* SYST_CSR */
    movw r1, #999
    str r1, [r0, #4]
    movs r1, #7
    str r1, [r0]
    wfi
    bx lr

function tick_handler
    bx lr
