// `net`: a bus-mastering packet port.
#pragma once

#include "models/core/block.h"
#include "models/net/frames.h"

namespace cryptovp::net {

// Either end may be null: then nothing arrives, or what is sent goes nowhere. Both must outlive
// the model.
BlockType block_type(FrameSource* source = nullptr, FrameSink* sink = nullptr);

}  // namespace cryptovp::net
