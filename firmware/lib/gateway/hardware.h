// The back ends that run on this SoC's accelerators.
#pragma once

#include "firmware/drivers/dma.h"
#include "firmware/lib/gateway/options.h"

enum { CHANNEL_IPSEC_OUTPUT, CHANNEL_IPSEC_INPUT, CHANNEL_SHA2 };

// Each `open` gives NULL if its block does not answer. `dma` is open, unless the path is `pio`.
// Each `close` clears the keys that the block holds.

// AES-128 and AES-256 in CTR mode and HMAC-Grøstl, as far as the block has their cores.
const Backend* ipsec_backend_open(const GatewayOptions* options, dma_t* dma);
void ipsec_backend_close(void);

// HMAC-SHA-256.
const Backend* sha2_backend_open(const GatewayOptions* options, dma_t* dma);
void sha2_backend_close(void);
