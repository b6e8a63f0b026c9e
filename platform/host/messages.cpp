#include "platform/host/messages.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace cryptovp {
namespace {

// The length of the harmless UTF-8 character that starts the text, or 0.
std::size_t printable_length(std::string_view text) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    if (byte(0) < 0x80) return byte(0) >= 0x20 && byte(0) != 0x7F ? 1 : 0;
    if (byte(0) < 0xC2 || byte(0) > 0xF4) return 0;
    const std::size_t length = 2U + (byte(0) >= 0xE0 ? 1U : 0U) + (byte(0) >= 0xF0 ? 1U : 0U);
    if (text.size() < length) return 0;
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xC0U) != 0x80) return 0;
    }
    const bool is_c1_control = byte(0) == 0xC2 && byte(1) < 0xA0;
    return is_c1_control ? 0 : length;
}

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        if (length == 0) result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        result += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

void print_error(std::string_view text) {
    std::fputs(fmt::format("cryptovp: {}\n", printable(text)).c_str(), stderr);
}

void print_warning(std::string_view text) {
    print_error(fmt::format("warning: {}", text));
}

std::vector<std::string> split_list(std::string_view text) {
    std::vector<std::string> items;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        std::string item(text.substr(start, end - start));
        item.erase(0, item.find_first_not_of(" \t"));
        item.erase(item.find_last_not_of(" \t") + 1);
        items.push_back(item);
        start = end + 1;
    }
    return items;
}

}  // namespace cryptovp
