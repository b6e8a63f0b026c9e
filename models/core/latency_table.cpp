#include "models/core/latency_table.h"

#include "models/core/errors.h"

namespace cryptovp {

Tick LatencyTable::at(const std::string& key) const {
    const auto found = ticks.find(key);
    if (found != ticks.end()) return found->second;
    throw UsageError("the latency table of " + block + " has no measurement of '" + key +
                     "'; build the RTL variant for these settings and run 'cryptovp calibrate " +
                     block + "'");
}

}  // namespace cryptovp
