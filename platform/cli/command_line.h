#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cryptovp {

using Arguments = std::vector<std::string>;

// One line of a help's table.
void print_help_row(const std::string& name, const std::string& text);

// One command's options: declare them, call parse(), then read them. Mistakes throw UsageError.
// Names are given without their dashes.
class CommandLine {
public:
    // As in ("compare", "A.json B.json [options]", "Shows two reports side by side.").
    CommandLine(std::string command, std::string usage, std::string description);

    CommandLine& flag(std::string name, std::string help);
    CommandLine& option(std::string name, std::string value_name, std::string help);
    CommandLine& repeated(std::string name, std::string value_name, std::string help);
    // Leaves an option out of the help.
    CommandLine& hide(const std::string& name);
    // Arguments that belong to no option. Without this there may be none. The usage starts with
    // the names of those that must be given.
    CommandLine& operands(std::size_t least, std::size_t most);
    // Keeps what follows `--` apart, for firmware_arguments().
    CommandLine& takes_firmware_arguments();

    // False when --help was given, after printing the help.
    bool parse(const Arguments& arguments);

    bool has(const std::string& name) const { return values_.count(name) != 0; }
    std::string text(const std::string& name) const;  // Empty if it was not given.
    Arguments texts(const std::string& name) const;
    // A count such as 1_000_000 or 1e9.
    std::optional<std::uint64_t> count(const std::string& name, std::uint64_t least = 0,
                                       std::uint64_t most = UINT64_MAX) const;
    // A number that is not negative, with or without a final %.
    std::optional<double> percent(const std::string& name) const;
    // The one of `choices` that is given, in any case. The first is the default.
    std::string choice(const std::string& name, const Arguments& choices) const;
    std::string operand_choice(const Arguments& choices) const;
    // The options that were given, as arguments that another command can take.
    Arguments options_except(const Arguments& names) const;
    const Arguments& operands() const { return operands_; }
    const Arguments& firmware_arguments() const { return firmware_arguments_; }

    // Throws UsageError, and points to the help.
    [[noreturn]] void fail(const std::string& cause) const;

private:
    struct Option {
        std::string name;
        std::string value_name;  // Empty for a flag.
        std::string help;
        bool repeats = false;
        bool is_hidden = false;
    };

    void read_options(const Arguments& arguments);
    [[noreturn]] void refuse_option(const std::string& given) const;
    void check() const;
    void check_operands() const;
    std::string choose(const std::string& given, const Arguments& choices,
                       const std::string& refusal) const;
    void print_help() const;

    std::string command_;
    std::string usage_;
    std::string description_;
    std::vector<Option> options_;
    std::size_t least_operands_ = 0;
    std::size_t most_operands_ = 0;
    bool takes_firmware_arguments_ = false;
    std::map<std::string, Arguments> values_;
    Arguments operands_;
    Arguments firmware_arguments_;
};

}  // namespace cryptovp
