// The single changes that could make a run faster.
#pragma once

#include <string>
#include <vector>

#include "platform/advise/change.h"
#include "platform/advise/tunable_arguments.h"
#include "platform/system/configuration.h"

namespace cryptovp::advise {

class Candidates {
public:
    // `varied` are the user's own lists of values, and `kept` the names that must not change.
    // Throws UsageError for a setting that does not exist.
    Candidates(const RunOptions& base, std::vector<explore::Axis> varied,
               std::vector<std::string> kept);

    // For a run that is the base or comes from it, in which these blocks were used.
    std::vector<Change> of(const RunOptions& run,
                           const std::vector<std::string>& used_blocks) const;

private:
    std::vector<explore::Axis> built_in_axes(const Configuration& system,
                                             const std::vector<std::string>& used_blocks) const;
    void check_setting(const std::string& name, const char* option) const;

    Settings base_settings_;
    TunableArguments tunable_;
    std::vector<explore::Axis> varied_;
    std::vector<std::string> kept_;
};

}  // namespace cryptovp::advise
