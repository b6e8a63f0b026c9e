// Arm's CMSDK APB timer.
#pragma once

#include "models/core/block.h"

namespace cryptovp::timer {

// timer0 or timer1.
BlockType block_type(unsigned index);

}  // namespace cryptovp::timer
