#pragma once

#include <string_view>

namespace cryptovp {

// The contents of a page or Yosys file of this folder, by its path from the project's root.
std::string_view explore_file(std::string_view path);

}  // namespace cryptovp
