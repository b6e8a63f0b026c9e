// Messages for people, on standard error.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cryptovp {

// The text with control characters and invalid UTF-8 as \xNN, so that it stays on its line and
// cannot drive the terminal.
std::string printable(std::string_view text);

// One line each, after "cryptovp: ".
void print_error(std::string_view text);
void print_warning(std::string_view text);

// The items between commas, without the spaces around them.
std::vector<std::string> split_list(std::string_view text);

}  // namespace cryptovp
