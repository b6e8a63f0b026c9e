#include "platform/cli/command_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/cmdline.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>
#include <cmath>

#include "lib/words/text.h"
#include "models/core/errors.h"
#include "models/core/settings.h"

namespace cryptovp {

namespace po = boost::program_options;

CommandLine::CommandLine(std::string command, std::string usage, std::string description)
    : command_(std::move(command)),
      usage_(std::move(usage)),
      description_(std::move(description)) {}

CommandLine& CommandLine::flag(std::string name, std::string help) {
    options_.push_back({std::move(name), "", std::move(help), true});
    return *this;
}

CommandLine& CommandLine::option(std::string name, std::string value_name, std::string help) {
    options_.push_back({std::move(name), std::move(value_name), std::move(help), false});
    return *this;
}

CommandLine& CommandLine::repeated(std::string name, std::string value_name, std::string help) {
    options_.push_back({std::move(name), std::move(value_name), std::move(help), true});
    return *this;
}

CommandLine& CommandLine::withdraw(const std::string& name) {
    const auto is_named = [&](const Option& option) { return option.name == name; };
    options_.erase(std::remove_if(options_.begin(), options_.end(), is_named), options_.end());
    return *this;
}

CommandLine& CommandLine::operands(std::size_t least, std::size_t most) {
    least_operands_ = least;
    most_operands_ = most;
    return *this;
}

CommandLine& CommandLine::takes_words() {
    takes_words_ = true;
    return *this;
}

void CommandLine::fail(const std::string& cause) const {
    throw UsageError(fmt::format("{} (see cryptovp {} --help)", cause, command_));
}

bool CommandLine::parse(const Arguments& arguments) {
    const auto end =
        takes_words_ ? std::find(arguments.begin(), arguments.end(), "--") : arguments.end();
    if (end != arguments.end()) words_.assign(end + 1, arguments.end());
    const auto asks_for_help = [](const std::string& word) {
        return word == "--help" || word == "-h";
    };
    if (std::any_of(arguments.begin(), end, asks_for_help)) {
        print_help();
        return false;
    }
    read_options({arguments.begin(), end});
    check();
    return true;
}

void CommandLine::read_options(const Arguments& arguments) {
    po::options_description known;
    Arguments names{"--help"};
    for (const Option& option : options_) {
        const bool is_flag = option.value_name.empty();
        known.add_options()(option.name.c_str(), new po::untyped_value(is_flag));
        names.push_back("--" + option.name);
    }
    // An abbreviation would stop working when a later option shares it.
    const int style =
        po::command_line_style::default_style ^ po::command_line_style::allow_guessing;
    try {
        const auto parsed = po::command_line_parser(arguments).options(known).style(style).run();
        for (const po::option& found : parsed.options) {
            Arguments& values = found.position_key >= 0 ? operands_ : values_[found.string_key];
            values.insert(values.end(), found.value.begin(), found.value.end());
            // Boost takes the next option for the value of one that has none.
            if (found.original_tokens.size() < 2) continue;
            if (std::find(names.begin(), names.end(), found.original_tokens[1]) != names.end()) {
                fail(fmt::format("--{} needs a value", found.string_key));
            }
        }
    } catch (const po::unknown_option& failure) {
        const std::string name = failure.get_option_name();
        fail(fmt::format("unknown option {}; did you mean {}?", name,
                         nearest_name(name.substr(0, name.find('=')), names)));
    } catch (const po::error& failure) {
        fail(failure.what());
    }
}

void CommandLine::check() const {
    for (const Option& option : options_) {
        const Arguments values = texts(option.name);
        if (!option.repeats && values.size() > 1) fail("--" + option.name + " is given twice");
        if (std::find(values.begin(), values.end(), "") != values.end()) {
            fail(fmt::format("--{} is given an empty {}", option.name, option.value_name));
        }
    }
    if (operands_.size() < least_operands_) {
        fail(fmt::format("too few arguments for: cryptovp {} {}", command_, usage_));
    }
    if (operands_.size() <= most_operands_) return;
    const std::string& extra = operands_[most_operands_];
    const char* odd = text_odd_character(extra.c_str());
    if (odd != nullptr) fail(fmt::format("the argument {} holds {}; retype it", extra, odd));
    fail(fmt::format("unexpected argument {}{}", extra,
                     takes_words_ ? "; the firmware's words go after --" : ""));
}

void CommandLine::print_help() const {
    fmt::print("Usage: cryptovp {} {}\n\n{}\n\nOptions:\n", command_, usage_, description_);
    for (const Option& option : options_) {
        const std::string spelling = fmt::format("--{} {}", option.name, option.value_name);
        fmt::print("  {:<24}  {}\n", spelling, option.help);
    }
    fmt::print("  {:<24}  {}\n", "--help", "Show this help");
}

Arguments CommandLine::texts(const std::string& name) const {
    return has(name) ? values_.at(name) : Arguments{};
}

std::string CommandLine::text(const std::string& name) const {
    const Arguments values = texts(name);
    return values.empty() ? "" : values.back();
}

std::optional<std::uint64_t> CommandLine::count(const std::string& name, std::uint64_t least,
                                                std::uint64_t most) const {
    if (!has(name)) return std::nullopt;
    std::uint64_t value = 0;
    if (!parse_count(text(name), value)) {
        fail(fmt::format("--{} {}: write a whole number, such as 1000, 1_000 or 1e3", name,
                         text(name)));
    }
    if (value < least) fail(fmt::format("--{} must be at least {}", name, least));
    if (value > most) fail(fmt::format("--{} must be at most {}", name, most));
    return value;
}

std::optional<double> CommandLine::percent(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    const std::string given = text(name);
    const char* end = given.data() + given.size() - (given.back() == '%' ? 1 : 0);
    double value = 0;
    const auto result = std::from_chars(given.data(), end, value);
    if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value) || value < 0) {
        fail(fmt::format("--{} {}: write a percentage, such as 1 or 0.5", name, given));
    }
    return value;
}

}  // namespace cryptovp
