// Two reports side by side.
#pragma once

#include <filesystem>
#include <iosfwd>

namespace cryptovp::profile {

struct Comparison {
    double growth_percent = 0;  // Of B's cycles over A's.
    bool only_b_failed = false;
};

// Throws, with the file and the cause, if either is no report.
Comparison compare_reports(const std::filesystem::path& a, const std::filesystem::path& b,
                           std::ostream& out);

}  // namespace cryptovp::profile
