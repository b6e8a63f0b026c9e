// The registers of xtea.v, for its model and its firmware.
#pragma once

#define XTEA_START 0x00U   // A write starts enciphering BLOCK in place.
#define XTEA_STATUS 0x04U  // A write clears DONE, which is also the interrupt.
#define XTEA_BLOCK 0x08U   // Two words.
#define XTEA_KEY 0x10U     // Four words, which read as zero.

#define XTEA_STATUS_RUNNING 1U
#define XTEA_STATUS_DONE 2U
