/* The curve of the El Gamal workload (docs/elgamal.md), and verification, which is software. */
#pragma once

#include "drivers/elgamal.h"

extern const elgamal_domain_t elgamal_curve;

/* False for infinity, for a point off the curve, and for one of order 2 or 2r. */
bool elgamal_has_order_r(const elgamal_pair_t* point);

/* `digest` has 20 bytes. */
bool elgamal_verify(const elgamal_pair_t* key, const uint8_t* digest,
                    const elgamal_pair_t* signature);
