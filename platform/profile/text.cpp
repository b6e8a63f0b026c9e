#include "platform/profile/text.h"

#include <fmt/format.h>

#include <array>

namespace cryptovp::profile {
namespace {

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

// Controls, line separators and direction overrides would change the text around them.
bool is_shown(char32_t code) {
    const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    const bool is_layout = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return !is_control && !is_layout && !is_surrogate && code <= 0x10ffff;
}

// The length of the printable character that `text` starts with, or 0 (RFC 3629, section 3).
std::size_t character_bytes(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return is_shown(lead) ? 1 : 0;
    if (lead < 0xc0 || lead >= 0xf8) return 0;
    std::size_t length = 2;
    if (lead >= 0xe0) length = lead >= 0xf0 ? 4 : 3;
    if (text.size() < length) return 0;

    char32_t code = lead & (0x7fU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if (!is_continuation(byte)) return 0;
        code = code << 6U | (static_cast<unsigned char>(byte) & 0x3fU);
    }
    constexpr std::array<char32_t, 5> smallest_code{0, 0, 0x80, 0x800, 0x10000};
    return code >= smallest_code.at(length) && is_shown(code) ? length : 0;
}

}  // namespace

std::string printable(std::string_view name) {
    std::string result;
    while (!name.empty()) {
        const std::size_t length = character_bytes(name);
        if (length == 0) {
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(name.front()));
            name.remove_prefix(1);
        } else {
            result += name.substr(0, length);
            name.remove_prefix(length);
        }
    }
    return result;
}

std::string json_string(std::string_view name) {
    std::string result = "\"";
    for (const char byte : printable(name)) {
        if (byte == '<') {
            result += "\\u003c";
            continue;
        }
        if (byte == '"' || byte == '\\') result += '\\';
        result += byte;
    }
    return result + '"';
}

std::string fit(std::string_view name, std::size_t width) {
    constexpr std::string_view cut_mark = "...";
    std::string text = printable(name);
    std::size_t characters = 0;
    std::size_t cut = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (is_continuation(text[i])) continue;
        if (characters + cut_mark.size() == width) cut = i;
        ++characters;
    }
    if (characters <= width) return text.append(width - characters, ' ');
    return text.substr(0, cut).append(cut_mark);
}

std::string grouped(std::uint64_t number) {
    if (number < 1000) return std::to_string(number);
    return fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

double percent(std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? 0.0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace cryptovp::profile
