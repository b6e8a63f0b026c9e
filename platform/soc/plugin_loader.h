#pragma once

#include "platform/soc/configuration.h"

namespace cryptovp {

// Loads a user's block, for good. Throws UsageError for a library that is no plug-in of this
// version.
BlockEntry load_plugin(const PluginSpec& spec);

}  // namespace cryptovp
