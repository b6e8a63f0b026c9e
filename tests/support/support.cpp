#include "tests/support/support.h"

#include <boost/algorithm/hex.hpp>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <stdexcept>

namespace cryptovp::test {

std::string source_path(const std::string& relative) {
    return SOURCE_DIR "/" + relative;
}

std::string build_path(const std::string& relative) {
    return BUILD_DIR "/" + relative;
}

std::optional<std::string> vectors_path(const std::string& relative) {
    const char* folder = std::getenv("CRYPTOVP_VECTORS");
    if (folder != nullptr && std::filesystem::is_directory(folder)) {
        return std::string(folder) + "/" + relative;
    }
    std::puts("SKIPPED: CRYPTOVP_VECTORS does not name the folder of the full vector sets");
    return std::nullopt;
}

std::string read_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path);
    return {std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>()};
}

Bytes from_hex(std::string_view hex) {
    Bytes bytes;
    boost::algorithm::unhex(hex.begin(), hex.end(), std::back_inserter(bytes));
    return bytes;
}

std::string to_hex(const Bytes& bytes) {
    std::string hex;
    boost::algorithm::hex_lower(bytes.begin(), bytes.end(), std::back_inserter(hex));
    return hex;
}

Bytes random_bytes(size_t count, uint32_t seed) {
    std::mt19937 random(seed);
    Bytes bytes(count);
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
    return bytes;
}

}  // namespace cryptovp::test
