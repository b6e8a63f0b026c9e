// The handlers in the vector table, named as in CMSIS. Define one to replace its weak default.
#pragma once

// X(exception number, handler)
#define SOC_HANDLERS(X)             \
    X(2, NMI_Handler)               \
    X(3, HardFault_Handler)         \
    X(4, MemManage_Handler)         \
    X(5, BusFault_Handler)          \
    X(6, UsageFault_Handler)        \
    X(11, SVC_Handler)              \
    X(12, DebugMon_Handler)         \
    X(14, PendSV_Handler)           \
    X(15, SysTick_Handler)          \
    X(16 + 0, UART0_RX_IRQHandler)  \
    X(16 + 1, UART0_TX_IRQHandler)  \
    X(16 + 8, TIMER0_IRQHandler)    \
    X(16 + 9, TIMER1_IRQHandler)    \
    X(16 + 32, DMA_IRQHandler)      \
    X(16 + 33, NET_IRQHandler)      \
    X(16 + 34, IPSEC_IRQHandler)    \
    X(16 + 35, HYDRA_IRQHandler)    \
    X(16 + 36, EDWARDS_IRQHandler)  \
    X(16 + 37, GROUPSIG_IRQHandler) \
    X(16 + 38, ECC_IRQHandler)      \
    X(16 + 39, SHA2_IRQHandler)     \
    X(16 + 40, ELGAMAL_IRQHandler)  \
    X(16 + 41, ELGAMAL1_IRQHandler) \
    X(16 + 42, ELGAMAL2_IRQHandler) \
    X(16 + 56, USER0_IRQHandler)    \
    X(16 + 57, USER1_IRQHandler)    \
    X(16 + 58, USER2_IRQHandler)    \
    X(16 + 59, USER3_IRQHandler)    \
    X(16 + 60, USER4_IRQHandler)    \
    X(16 + 61, USER5_IRQHandler)    \
    X(16 + 62, USER6_IRQHandler)    \
    X(16 + 63, USER7_IRQHandler)

#ifdef __cplusplus
extern "C" {
#endif

#define SOC_DECLARE_HANDLER(number, name) void name(void);
SOC_HANDLERS(SOC_DECLARE_HANDLER)
#undef SOC_DECLARE_HANDLER

void Reset_Handler(void);
void Default_Handler(void);

#ifdef __cplusplus
}
#endif
