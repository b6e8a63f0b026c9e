#include "platform/advise/change.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "platform/explore/space.h"

namespace cryptovp::advise {
namespace {

using Texts = std::vector<std::string>;

// The new ones come last, since the last --set of a name wins.
void put_sets(const Texts& new_sets, Texts& sets) {
    for (const std::string& set : new_sets) {
        const auto is_replaced = [&](const std::string& old) {
            return name_in(old) == name_in(set);
        };
        sets.erase(std::remove_if(sets.begin(), sets.end(), is_replaced), sets.end());
        sets.push_back(set);
    }
}

void put_arguments(const Texts& new_arguments, Texts& arguments) {
    for (const std::string& argument : new_arguments) {
        const std::string name = name_in(argument);
        if (name != argument) {
            explore::put_argument(name, argument.substr(name.size() + 1), arguments);
        } else if (std::count(arguments.begin(), arguments.end(), argument) == 0) {
            arguments.push_back(argument);
        }
    }
}

}  // namespace

std::string name_in(const std::string& assignment) {
    return assignment.substr(0, assignment.find('='));
}

Change Change::followed_by(const Change& next) const {
    Change both = *this;
    put_sets(next.sets, both.sets);
    put_arguments(next.arguments, both.arguments);
    return both;
}

RunOptions Change::applied_to(RunOptions options) const {
    put_sets(sets, options.sets);
    put_arguments(arguments, options.arguments);
    return options;
}

std::string Change::title() const {
    Texts all = sets;
    std::copy_if(arguments.begin(), arguments.end(), std::back_inserter(all),
                 [](const std::string& argument) { return name_in(argument) != argument; });
    return fmt::format("{}", fmt::join(all, " "));
}

}  // namespace cryptovp::advise
