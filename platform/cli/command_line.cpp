#include "platform/cli/command_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/cmdline.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>
#include <cmath>

#include <sstream>
#include "lib/words/text.h"
#include "lib/words/values.h"
#include "models/core/errors.h"
#include "models/core/settings.h"
#include "platform/support/messages.h"

namespace cryptovp {

namespace po = boost::program_options;

namespace {

// An argument in the wrong place may be meant for the firmware, and its value a key in any
// encoding.
std::string without_value(const std::string& argument) {
    constexpr std::size_t longest_name = 19;
    const std::size_t equals = argument.find('=');
    if (equals == std::string::npos) return argument;
    return equals > longest_name ? "(hidden)" : argument.substr(0, equals) + "=...";
}

}  // namespace

void print_help_row(const std::string& name, const std::string& text) {
    fmt::print("  {:<24}  {}\n", name, text);
}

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

CommandLine& CommandLine::hide(const std::string& name) {
    for (Option& option : options_) option.is_hidden = option.is_hidden || option.name == name;
    return *this;
}

CommandLine& CommandLine::operands(std::size_t least, std::size_t most) {
    least_operands_ = least;
    most_operands_ = most;
    return *this;
}

CommandLine& CommandLine::takes_firmware_arguments() {
    takes_firmware_arguments_ = true;
    return *this;
}

void CommandLine::fail(const std::string& cause) const {
    throw UsageError(fmt::format("{} (see cryptovp {} --help)", cause, command_));
}

bool CommandLine::parse(const Arguments& arguments) {
    const auto end = takes_firmware_arguments_ ? std::find(arguments.begin(), arguments.end(), "--")
                                               : arguments.end();
    if (end != arguments.end()) firmware_arguments_.assign(end + 1, arguments.end());
    const auto asks_for_help = [](const std::string& word) {
        return word == "--help" || word == "-h";
    };
    if (std::any_of(arguments.begin(), end, asks_for_help)) {
        print_help();
        return false;
    }
    read_options({arguments.begin(), end});
    check();
    check_operands();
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
        refuse_option(failure.get_option_name());
    } catch (const po::invalid_command_line_syntax& failure) {
        const bool is_extra = failure.kind() == po::invalid_syntax::extra_parameter;
        fail(failure.get_option_name() + (is_extra ? " takes no value" : " needs a value"));
    } catch (const po::error& failure) {
        fail(failure.what());
    }
}

void CommandLine::refuse_option(const std::string& given) const {
    Arguments names{"help"};
    for (const Option& option : options_) {
        if (!option.is_hidden) names.push_back(option.name);
    }
    std::string name = given.substr(0, given.find('='));
    name.erase(0, name.find_first_not_of('-'));
    const std::string nearest = nearest_name(name, names);
    fail(fmt::format("unknown option {}{}", given.substr(0, given.find('=')),
                     nearest.empty() ? "" : "; did you mean --" + nearest + "?"));
}

void CommandLine::check() const {
    for (const Option& option : options_) {
        const Arguments values = texts(option.name);
        if (!option.repeats && values.size() > 1)
            fail("--" + option.name + " is given twice; remove one");
        if (std::find(values.begin(), values.end(), "") != values.end()) {
            fail(fmt::format("--{} is given an empty {}", option.name, option.value_name));
        }
    }
}

void CommandLine::check_operands() const {
    std::istringstream names(usage_);
    std::string name;
    for (std::size_t i = 0; i < least_operands_ && names >> name; ++i) {
        if (i < operands_.size() && !operands_[i].empty()) continue;
        fail(fmt::format("{} is missing; write: cryptovp {} {}", name, command_, usage_));
    }
    if (operands_.size() <= most_operands_) return;
    const std::string& extra = operands_[most_operands_];
    fail(fmt::format("unexpected argument {}{}{}", without_value(extra),
                     text_is_ascii(extra.c_str()) ? "" : ", which holds " TEXT_NOT_ASCII,
                     takes_firmware_arguments_ ? "; the firmware's arguments go after --" : ""));
}

void CommandLine::print_help() const {
    fmt::print("Usage: cryptovp {} {}\n\n{}\n\nOptions:\n", command_, usage_, description_);
    for (const Option& option : options_) {
        if (option.is_hidden) continue;
        const bool repeats = option.repeats && !option.value_name.empty();
        print_help_row(fmt::format("--{} {}", option.name, option.value_name),
                       option.help + (repeats ? "; repeats" : ""));
    }
    print_help_row("--help", "Show this help");
}

Arguments CommandLine::texts(const std::string& name) const {
    return has(name) ? values_.at(name) : Arguments{};
}

Arguments CommandLine::options_except(const Arguments& names) const {
    Arguments arguments;
    for (const Option& option : options_) {
        if (!has(option.name) || std::count(names.begin(), names.end(), option.name) != 0) continue;
        const std::string name = "--" + option.name;
        if (option.value_name.empty()) arguments.push_back(name);
        for (const std::string& value : texts(option.name)) {
            if (value[0] == '-') {
                arguments.push_back(fmt::format("{}={}", name, value));
            } else {
                arguments.insert(arguments.end(), {name, value});
            }
        }
    }
    return arguments;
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

std::string CommandLine::choose(const std::string& given, const Arguments& choices,
                                const std::string& refusal) const {
    for (const std::string& choice : choices) {
        if (name_matches(given.c_str(), choice.c_str())) return choice;
    }
    fail(fmt::format("{} '{}'; choose {}", refusal, given, alternatives(choices)));
}

std::string CommandLine::choice(const std::string& name, const Arguments& choices) const {
    return has(name) ? choose(text(name), choices, "--" + name + " cannot be") : choices.front();
}

std::string CommandLine::operand_choice(const Arguments& choices) const {
    return operands_.empty() ? choices.front()
                             : choose(operands_[0], choices, "cannot " + command_);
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
