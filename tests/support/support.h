// Files and bytes for tests.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cryptovp::test {

using Bytes = std::vector<uint8_t>;

std::string source_path(const std::string& relative);
std::string build_path(const std::string& relative);

// A path below $CRYPTOVP_VECTORS. Without that folder it marks the test as skipped.
std::optional<std::string> vectors_path(const std::string& relative);

std::string read_file(const std::string& path);
Bytes from_hex(std::string_view hex);
std::string to_hex(const Bytes& bytes);
Bytes random_bytes(size_t count, uint32_t seed);

}  // namespace cryptovp::test
