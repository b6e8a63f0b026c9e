/* Generated from models/sha2/sha2.rdl by ./build.sh registers. Do not edit. */
/* clang-format off */
#pragma once

#define SHA2_ID_VALUE 0x53484132U
#define SHA2_FIFO_WORDS 0x40U
#define SHA2_DMA_BURST_WORDS 0x10U
#define SHA2_LENGTH 0x40U
#define SHA2_PRIOR 0x44U
#define SHA2_DATA 0x48U
#define SHA2_ROOM 0x4cU
#define SHA2_ROOM_WORDS_SHIFT 0x0U
#define SHA2_ROOM_WORDS_WIDTH 0x7U
#define SHA2_ROOM_WORDS_MASK 0x7fU
#define SHA2_DMA 0x50U
#define SHA2_DMA_ENABLE_SHIFT 0x0U
#define SHA2_DMA_ENABLE_WIDTH 0x1U
#define SHA2_DMA_ENABLE_MASK 0x1U
#define SHA2_STATE 0x80U
#define SHA2_STATE_COUNT 0x10U
#define SHA2_STATE_STRIDE 0x4U
#define SHA2_MODE_SHA224 0x0U
#define SHA2_MODE_SHA256 0x1U
#define SHA2_MODE_SHA384 0x2U
#define SHA2_MODE_SHA512 0x3U
#define SHA2_OPTION_RESUME 0x4U
#define SHA2_OPTION_LAST 0x8U
