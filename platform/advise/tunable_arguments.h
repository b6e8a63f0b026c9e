// The arguments that firmware declares with the macros of runtime/tunable.h.
#pragma once

#include <string>
#include <vector>

#include "platform/explore/space.h"
#include "platform/run/image.h"

namespace cryptovp::advise {

struct TunableArguments {
    std::vector<explore::Axis> arguments;  // The first value of each is its default.
    std::vector<std::string> default_job;  // What a run with no arguments does.
};

// Throws UsageError for a declaration that is malformed.
TunableArguments read_tunable_arguments(const Image& image);

}  // namespace cryptovp::advise
