#pragma once

#include <cstdint>
#include <cstdio>
#include <fstream>
#include <string>

namespace cryptovp::test {

// For a parser that takes a path. Gives `name`.
inline std::string save_input(const std::string& name, const uint8_t* data, size_t size) {
    // A file system may flush a file that is truncated and written again, which is slow.
    std::remove(name.c_str());
    std::ofstream(name, std::ios::binary) << std::string(data, data + size);
    return name;
}

}  // namespace cryptovp::test
