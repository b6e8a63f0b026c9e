#include "platform/audit/first_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "models/core/errors.h"
#include "platform/explore/storage.h"
#include "platform/profile/text.h"
#include "platform/support/exit_status.h"
#include "platform/support/messages.h"

namespace cryptovp::audit {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> read_items(const fs::path& path, char separator) {
    std::vector<std::string> items;
    std::istringstream stream(explore::read_if_present(path).value_or(""));
    for (std::string item; std::getline(stream, item, separator);) items.push_back(item);
    return items;
}

[[noreturn]] void refuse_failed_run(int status, const std::string& when, const fs::path& folder) {
    const std::vector<std::string> lines = read_items(folder / console_file, '\n');
    throw UsageError(fmt::format("nothing was audited: the run ends with status {}{}{}", status,
                                 when, lines.empty() ? "" : "; its last line is: " + lines.back()));
}

// One region that has run must not let a misspelt or inlined one pass as clean.
void check_reached(const std::string& name, int status, const fs::path& folder,
                   const Region& region) {
    const std::vector<std::string> reached = read_items(folder / reached_file, '\0');
    if (std::count(reached.begin(), reached.end(), name) != 0) return;
    // A name that is no function's may be that of a mark which a failed run did not get to.
    const auto unknown = region.unknown_functions.find(name);
    const bool may_be_misspelt = status == 0 || status == exit_status::cycle_limit;
    if (unknown != region.unknown_functions.end() && may_be_misspelt) {
        throw UsageError(unknown->second);
    }
    if (status != 0) refuse_failed_run(status, " before it reaches " + name, folder);
    throw UsageError(fmt::format(
        "nothing was audited: {} is never called; if the compiler inlined it, mark it noinline",
        name));
}

}  // namespace

bool has_refused_arguments(const Recording& run, const Secrets& secrets) {
    constexpr int job_error = 2;  // A workload's status after error=.
    return secrets.has_arguments() && run.outcome.status == job_error;
}

bool has_region_ended(const Recording& run) {
    return !run.instances.empty() && run.instances[0].is_whole;
}

void check_first_run(const Recording& run, const fs::path& folder, const Region& region,
                     const Secrets& secrets) {
    const int status = run.outcome.status;
    const std::string names = alternatives({region.names.begin(), region.names.end()});
    if (run.outcome.is_too_long) {
        throw UsageError(fmt::format(
            "{} runs more than {} instructions; audit a part of it, or end sooner with --until",
            names, profile::grouped(most_steps)));
    }
    if (status == exit_status::stuck && !has_region_ended(run)) {
        throw SystemStuck(fmt::format("the run stopped before {} had ended", names));
    }
    for (const std::string& name : region.names) check_reached(name, status, folder, region);
    if (has_refused_arguments(run, secrets)) refuse_failed_run(status, "", folder);
}

std::vector<fs::path> inputs_of_first_run(const fs::path& folder) {
    const std::vector<std::string> paths = read_items(folder / inputs_file, '\0');
    return {paths.begin(), paths.end()};
}

}  // namespace cryptovp::audit
