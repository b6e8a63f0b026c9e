// The points of a sweep: every combination of the varied values.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "platform/run/run.h"

namespace cryptovp::explore {

struct Axis {
    std::string name;
    std::vector<std::string> values;

    bool is_setting() const { return name.find('.') != std::string::npos; }
};

// One of the lists that Space takes. Throws UsageError.
Axis parse_axis(const std::string& text);

// NAME=VALUE replaces the argument of that name, or else comes after the others.
void put_argument(const std::string& name, const std::string& value,
                  std::vector<std::string>& arguments);

class Space {
public:
    static constexpr std::size_t max_points = 250'000;

    // Each of `lists` is NAME=ITEM,ITEM... An item is a value, FIRST..LAST or FIRST..LAST:STEP,
    // and `\,` is a comma within a value. Throws UsageError.
    Space(RunOptions base, const std::vector<std::string>& lists);

    const RunOptions& base() const { return base_; }
    const std::vector<Axis>& axes() const { return axes_; }
    std::size_t size() const { return size_; }

    // The last axis changes fastest.
    std::vector<std::string> values(std::size_t point) const;
    RunOptions options(std::size_t point) const;

private:
    RunOptions base_;
    std::vector<Axis> axes_;
    std::size_t size_ = 1;
};

}  // namespace cryptovp::explore
