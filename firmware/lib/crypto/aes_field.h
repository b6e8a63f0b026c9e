// The field and the S-box that AES and Grøstl share (FIPS 197, sections 4 and 5.1.1).
#pragma once

#include <stdint.h>

static inline uint8_t aes_times2(uint8_t value) {
    return (uint8_t)((value << 1) ^ ((value >> 7) * 0x1b));
}

// The 256 entries, computed on first use.
const uint8_t* aes_sbox(void);
