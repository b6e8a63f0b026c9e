/* Two tasks that yield to each other, short enough to count by hand. The figures are cycles of a
 * Cortex-M3 and bytes of stack; tests/system/test_tasks.py adds them up. */
    .syntax unified
    .thumb

    .equ MAIN_TOP, 0x20001000
    .equ FIRST_TOP, 0x20002000
    .equ SECOND_TOP, 0x20003000
    .equ WAITING_SP, 0x20000000 /* Holds the SP of the task that does not run. */

#include "function.inc"

    .section .vectors, "a"
    .global vector_table
vector_table:
    .word MAIN_TOP, Reset_Handler
    .fill 9, 4, 0
    .word switch_tasks

    .text
function Reset_Handler
    bl deep /* 8 + 100 bytes of the main stack. */
    ldr r0, =SECOND_TOP - 8
    ldr r1, =second
    subs r1, #1
    mov r2, #0x01000000
    stm r0, {r1, r2} /* The PC and xPSR of a frame. */
    subs r0, #56
    ldr r1, =WAITING_SP
    str r0, [r1]
    ldr r0, =FIRST_TOP
    msr psp, r0
    movs r0, #2
    msr control, r0
    b first

function deep
    push {r4, lr}
    sub sp, #100
    add sp, #100
    pop {r4, pc}

/* Each switch leaves 32 bytes of frame and 32 of registers on the task's stack. */
function switch_tasks
    sub sp, #200 /* The deepest that the main stack gets. */
    mrs r0, psp
    stmdb r0!, {r4-r11}
    ldr r1, =WAITING_SP
    ldr r2, [r1]
    str r0, [r1]
    ldmia r2!, {r4-r11}
    msr psp, r2
    add sp, #200
    bx lr

function first
    movs r4, #50
1:  bl measured
    subs r4, #1
    bne 1b
    movs r0, #0x18 /* SYS_EXIT, with ADP_Stopped_ApplicationExit. */
    ldr r1, =0x20026
    bkpt 0xab
    b .

/* 16 bytes while it yields, and 16 + 24 in its callee. */
function measured
    sub sp, #16 /* 1 */
    mov r5, lr  /* 1 */
    svc 0       /* 1 */
    movs r0, #0 /* 1 */
    movs r0, #0 /* 1 */
    bl aligned  /* 2, and 9 in it */
    add sp, #16 /* 1 */
    bx r5       /* 3 */

/* Sizes its frame in another register, as Clang does for an array of variable length. */
function aligned
    mov r1, sp  /* 1 */
    mov r0, r1  /* 1 */
    subs r0, #8 /* 1 */
    subs r0, #8 /* 1 */
    subs r0, #8 /* 1 */
    mov sp, r0  /* 1 */
    mov sp, r1  /* 1 */
    bx lr       /* 2 */

/* 400 bytes, and a wait of its own before each yield. */
function second
    sub sp, #400
1:  movs r0, #100
2:  subs r0, #1
    bne 2b
    svc 0
    b 1b
