// Arm's CMSDK UART. On the simulator it is on standard input and output.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uintptr_t base;
} uart_t;

enum {
    UART_SEND = 1,
    UART_RECEIVE = 2,
    UART_RECEIVE_INTERRUPT = 4,
};

// `modes` is a sum of the values above. False, with nothing changed, for a bit of under 16 cycles.
bool uart_open(uart_t* uart, uintptr_t base, uint32_t bit_cycles, unsigned modes);

void uart_put(const uart_t* uart, uint8_t byte);
void uart_print(const uart_t* uart, const char* text);

// Takes the byte that has arrived, and clears its interrupt. False if there is none.
bool uart_poll(const uart_t* uart, uint8_t* byte);
