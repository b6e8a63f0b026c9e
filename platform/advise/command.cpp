#include "platform/advise/command.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string_view>

#include "platform/support/messages.h"

namespace cryptovp::advise {
namespace {

bool needs_no_quotes(unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           std::string_view("_-+=/.,:@%").find(static_cast<char>(byte)) != std::string_view::npos;
}

// Bytes that must not reach a terminal are spelled out, in the $'...' of bash, zsh and
// POSIX.1-2024.
std::string shell_word(const std::string& word) {
    // zsh replaces =NAME by the path of that program.
    if (!word.empty() && word[0] != '=' && std::all_of(word.begin(), word.end(), needs_no_quotes))
        return word;
    const bool is_printable = printable(word) == word;
    std::string quoted = is_printable ? "'" : "$'";
    for (const char byte : word) {
        if (is_printable) {
            quoted += byte == '\'' ? R"('\'')" : std::string(1, byte);
        } else {
            quoted += needs_no_quotes(byte)
                          ? std::string(1, byte)
                          : fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        }
    }
    return quoted + "'";
}

}  // namespace

std::string RunCommand::with(const Change& change) const {
    const RunOptions changed = change.applied_to(options);
    std::vector<std::string> arguments{options.firmware};
    arguments.insert(arguments.end(), other_arguments.begin(), other_arguments.end());
    arguments.insert(arguments.end(), {"--seed", std::to_string(options.seed)});
    for (const std::string& set : changed.sets) arguments.insert(arguments.end(), {"--set", set});
    if (!changed.arguments.empty()) arguments.emplace_back("--");
    arguments.insert(arguments.end(), changed.arguments.begin(), changed.arguments.end());

    std::string line = "cryptovp run";
    for (const std::string& argument : arguments) line += " " + shell_word(argument);
    return line;
}

}  // namespace cryptovp::advise
