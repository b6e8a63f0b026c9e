#include "platform/explore/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <utility>

#include "platform/profile/text.h"

namespace cryptovp::explore {
namespace {

constexpr const char* clear_line = "\r\x1b[K";

std::string duration(double seconds) {
    const long whole = std::lround(seconds);
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
    return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

Progress::Progress(std::string noun, std::size_t total, bool is_quiet)
    : noun_(std::move(noun)),
      total_(total),
      is_quiet_(is_quiet),
      is_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
    if (is_terminal_ && last_shown_ != start_) std::fputs(clear_line, stderr);
}

void Progress::advance() {
    ++done_;
    const Time now = std::chrono::steady_clock::now();
    const std::chrono::milliseconds pause(is_terminal_ ? 100 : 10'000);
    if (is_quiet_ || done_ >= total_ || now - last_shown_ < pause) return;
    last_shown_ = now;
    const double each =
        std::chrono::duration<double>(now - start_).count() / static_cast<double>(done_);
    const std::string line =
        fmt::format("{} of {} {}, about {} left", profile::grouped(done_), profile::grouped(total_),
                    noun_, duration(each * static_cast<double>(total_ - done_)));
    std::fputs((is_terminal_ ? clear_line + line : line + "\n").c_str(), stderr);
}

}  // namespace cryptovp::explore
