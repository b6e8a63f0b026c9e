#pragma once

#include "platform/codegen/ecc/curves.h"
#include "platform/codegen/program_offer.h"

namespace cryptovp::codegen::ecc {

// The image that models/ecc/ecc.rdl describes. docs/ecc.md lists each program's operands.
ProgramWords compile(const Curve& curve);

// "ecc/P-256" and so on. The controller waits for its units, so one image serves both builds.
ProgramOffers offer_programs();

}  // namespace cryptovp::codegen::ecc
