#include "platform/explore/space.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "models/core/errors.h"
#include "models/core/settings.h"
#include "platform/profile/text.h"

namespace cryptovp::explore {
namespace {

[[noreturn]] void refuse_size() {
    throw UsageError(fmt::format("--vary: a sweep may have at most {} points; vary fewer values",
                                 profile::grouped(Space::max_points)));
}

std::vector<std::string> split_items(const std::string& list) {
    std::vector<std::string> items(1);
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (list.compare(i, 2, "\\,") == 0) {
            items.back() += list[++i];
        } else if (list[i] == ',') {
            items.emplace_back();
        } else {
            items.back() += list[i];
        }
    }
    return items;
}

// False if the item is no range, such as the path ../keys.
bool add_range(const std::string& item, Axis& axis) {
    const std::size_t dots = item.find("..");
    if (dots == std::string::npos) return false;
    const std::size_t colon = std::min(item.find(':', dots), item.size());
    std::uint64_t first = 0;
    std::uint64_t last = 0;
    std::uint64_t step = 1;
    if (!parse_count(item.substr(0, dots), first)) return false;
    if (!parse_count(item.substr(dots + 2, colon - dots - 2), last)) return false;
    const bool has_step = colon == item.size() || parse_count(item.substr(colon + 1), step);
    if (first > last || !has_step || step == 0) {
        throw UsageError(fmt::format(
            "--vary {}: {} is not a rising range such as 1..9 or 80..160:8", axis.name, item));
    }
    const std::uint64_t steps = (last - first) / step;
    if (steps >= Space::max_points || axis.values.size() > Space::max_points) refuse_size();
    // A job reads most numbers as hex, so a range keeps the base that it was written in.
    const bool is_hex = item.compare(0, 2, "0x") == 0 || item.compare(0, 2, "0X") == 0;
    for (std::uint64_t i = 0; i <= steps; ++i) {
        const std::uint64_t value = first + i * step;
        axis.values.push_back(is_hex ? fmt::format("{:#x}", value) : std::to_string(value));
    }
    return true;
}

}  // namespace

Axis parse_axis(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == text.size()) {
        throw UsageError(fmt::format("--vary {}: write NAME=V1,V2 or NAME=1..9", text));
    }
    Axis axis{text.substr(0, equals), {}};
    for (const std::string& item : split_items(text.substr(equals + 1))) {
        if (item.empty()) {
            throw UsageError(fmt::format(
                "--vary {}: a value between commas is empty; remove the extra comma", axis.name));
        }
        if (!add_range(item, axis)) axis.values.push_back(item);
    }
    std::set<std::string_view> seen;
    for (const std::string& value : axis.values) {
        if (seen.insert(value).second) continue;
        throw UsageError(
            fmt::format("--vary {}: the value {} is given twice; remove one", axis.name, value));
    }
    return axis;
}

void put_argument(const std::string& name, const std::string& value,
                  std::vector<std::string>& arguments) {
    const std::string start = name + "=";
    const auto fixed = std::find_if(
        arguments.begin(), arguments.end(),
        [&](const std::string& argument) { return argument.compare(0, start.size(), start) == 0; });
    if (fixed == arguments.end()) {
        arguments.push_back(start + value);
    } else {
        *fixed = start + value;
    }
}

Space::Space(RunOptions base, const std::vector<std::string>& lists) : base_(std::move(base)) {
    for (const std::string& list : lists) {
        Axis axis = parse_axis(list);
        for (const Axis& other : axes_) {
            if (other.name != axis.name) continue;
            throw UsageError(fmt::format("--vary {} is given twice; join its values", axis.name));
        }
        size_ *= axis.values.size();
        if (size_ > max_points) refuse_size();
        axes_.push_back(std::move(axis));
    }
}

std::vector<std::string> Space::values(std::size_t point) const {
    std::vector<std::string> result(axes_.size());
    for (std::size_t i = axes_.size(); i-- > 0;) {
        result[i] = axes_[i].values[point % axes_[i].values.size()];
        point /= axes_[i].values.size();
    }
    return result;
}

RunOptions Space::options(std::size_t point) const {
    RunOptions result = base_;
    const std::vector<std::string> chosen = values(point);
    for (std::size_t i = 0; i < axes_.size(); ++i) {
        if (axes_[i].is_setting()) {
            result.sets.push_back(axes_[i].name + "=" + chosen[i]);
        } else {
            put_argument(axes_[i].name, chosen[i], result.arguments);
        }
    }
    // The order of the --vary options then makes no other point.
    std::sort(result.sets.begin() + static_cast<std::ptrdiff_t>(base_.sets.size()),
              result.sets.end());
    return result;
}

}  // namespace cryptovp::explore
