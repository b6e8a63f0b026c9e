    .macro function name
    .balign 4
    .global \name
    .type \name, %function
\name:
    .endm
