// What a plug-in library offers the program. cmake/Plugin.cmake writes all but the model's part.
#pragma once

#include "models/core/block.h"
#include "rtl/cosim/cosim.h"

namespace cryptovp {

class Calibrator;

struct Plugin {
    // Its name, addresses and lines come filled in from the [[block]] table.
    BlockType type;
    RtlOptions rtl;
    // What `cryptovp calibrate` runs; see platform/calibration/calibrator.h. May be empty.
    std::function<void(Calibrator&)> calibration;
};

}  // namespace cryptovp

#define CRYPTOVP_PLUGIN_EXPORT extern "C" [[gnu::visibility("default")]]

// The version of cryptovp that it was built against. Only the same one loads it.
CRYPTOVP_PLUGIN_EXPORT const char* cryptovp_plugin_version();

// A plug-in has one of these two, or both.
CRYPTOVP_PLUGIN_EXPORT void cryptovp_plugin_rtl(cryptovp::Plugin& plugin);
// A model's source defines this, and sets at least plugin.type.make_model.
CRYPTOVP_PLUGIN_EXPORT void cryptovp_plugin_model(cryptovp::Plugin& plugin);
