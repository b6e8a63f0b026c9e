// What `advise` may do to a run: change settings and the arguments of its job.
#pragma once

#include <string>
#include <vector>

#include "platform/run/run.h"

namespace cryptovp::advise {

struct Change {
    std::vector<std::string> sets;       // NAME=VALUE.
    std::vector<std::string> arguments;  // NAME=VALUE, or a plain argument.

    // This change and then that one, whose values win.
    Change followed_by(const Change& next) const;
    RunOptions applied_to(RunOptions options) const;
    // The settings and the arguments, with spaces between them.
    std::string title() const;
};

// What comes before the `=`, or the whole of a plain argument.
std::string name_in(const std::string& assignment);

}  // namespace cryptovp::advise
