#include "platform/audit/secrets.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "lib/words/values.h"
#include "models/core/errors.h"
#include "models/core/settings.h"
#include "platform/debug/symbols.h"
#include "platform/explore/storage.h"
#include "platform/support/files.h"

namespace cryptovp::audit {
namespace {

constexpr std::size_t most_secret_bytes = 65536;
constexpr std::size_t largest_file_mib = 16;
constexpr std::size_t npos = std::string::npos;

bool is_one_of(const std::string& text, std::size_t at, std::string_view characters) {
    return at < text.size() && characters.find(text[at]) != npos;
}

std::size_t skip(const std::string& text, std::size_t at, const char* characters) {
    return std::min(text.find_first_not_of(characters, at), text.size());
}

// A byte that is not ASCII ends a byte-order mark or a non-breaking space.
bool is_between_arguments(char character) {
    return static_cast<signed char>(character) <= ' ';
}

bool starts_argument(const std::string& text, std::size_t at) {
    if (at == 0) return true;
    const std::size_t mark = text.find_last_of("#\r\n", at);
    return is_between_arguments(text[at - 1]) && !is_one_of(text, mark, "#");
}

// Takes `mark` and a count off the end of `text`, if they are there.
std::optional<std::uint64_t> cut_count(std::string& text, char mark) {
    const std::size_t at = text.rfind(mark);
    std::uint64_t count = 0;
    if (at == npos || !parse_count(text.substr(at + 1), count)) return std::nullopt;
    text.resize(at);
    return count;
}

// GCC calls a function's static variable `key.0`, and in C++ it is `f()::key`.
bool is_short_name(const std::string& symbol, const std::string& name) {
    const std::size_t scope = symbol.rfind("::");
    const std::string bare = symbol.substr(scope == npos ? 0 : scope + 2);
    return bare.substr(0, bare.find('.')) == name;
}

[[noreturn]] void refuse_unknown(const std::string& name, const std::vector<Symbol>& variables) {
    std::vector<std::string> names;
    names.reserve(variables.size());
    for (const Symbol& variable : variables) names.push_back(variable.name);
    const std::string nearest = nearest_name(name, names);
    throw UsageError(fmt::format(
        "--secret: no argument is {0}=HEX, and the firmware has no variable '{0}'; {1}make it a "
        "global that is not const, or give ADDRESS:BYTES",
        name, nearest.empty() ? "" : "the nearest name is '" + nearest + "'; "));
}

Symbol find_variable(const std::string& name, const Image& image) {
    std::vector<Symbol> variables;
    for (const auto& file : image.elf_files) {
        const std::vector<Symbol> own = variables_of(*file);
        variables.insert(variables.end(), own.begin(), own.end());
    }
    std::map<std::uint32_t, Symbol> found;
    for (const bool is_exact : {true, false}) {
        for (const Symbol& variable : variables) {
            const bool matches =
                is_exact ? variable.name == name : is_short_name(variable.name, name);
            if (matches) found.emplace(variable.address, variable);
        }
        if (!found.empty()) break;
    }
    if (found.empty()) refuse_unknown(name, variables);
    if (found.size() == 1) return found.begin()->second;
    std::vector<std::string> places;
    places.reserve(found.size());
    for (const auto& [address, variable] : found) {
        places.push_back(fmt::format("{:#x}:{}", address, variable.size));
    }
    throw UsageError(fmt::format("--secret: {} variables are named '{}'; give one of {}",
                                 found.size(), name, fmt::join(places, ", ")));
}

// The byte of the value that holds a number's digit, and the digit's shift in it.
std::pair<std::size_t, unsigned> place_of_digit(const Piece& piece, std::size_t digit) {
    const std::size_t nibble = digit + piece.digits.size() % 2;
    return {piece.offset + nibble / 2, nibble % 2 == 0 ? 4 : 0};
}

}  // namespace

Secrets::Secrets(const std::vector<std::string>& names, const Image& image,
                 std::vector<std::string> arguments)
    : arguments_(std::move(arguments)) {
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
        Text& text = texts_.emplace_back(Text{i, "", arguments_[i]});
        for (const std::string prefix : {"@", "jobs="}) {
            if (arguments_[i].rfind(prefix, 0) != 0) continue;
            const std::filesystem::path path = arguments_[i].substr(prefix.size());
            if (std::error_code ignored; !std::filesystem::exists(path, ignored)) continue;
            text = {i, prefix, read_file(path, largest_file_mib)};
        }
    }
    std::set<std::string> seen;
    for (const std::string& name : names) {
        if (name.empty() || name.find('=') != npos) {
            throw UsageError("--secret takes only a name; a value belongs among the arguments");
        }
        if (seen.insert(name).second && !add_numbers(name)) add_variable(name, image);
    }
    // A plain file that holds no secret needs no copy.
    for (Text& text : texts_) {
        const auto is_in_it = [&](const Piece& piece) {
            return !piece.is_variable() && piece.text == text.argument;
        };
        const std::string& argument = arguments_[text.argument];
        if (text.prefix.empty() || std::any_of(pieces_.begin(), pieces_.end(), is_in_it)) continue;
        if (std::filesystem::is_regular_file(argument.substr(text.prefix.size()))) {
            text = {text.argument, "", argument};
        }
    }
}

bool Secrets::add_numbers(const std::string& name) {
    const std::size_t pieces_before = pieces_.size();
    for (std::size_t text = 0; text < texts_.size(); ++text) {
        const std::string& contents = texts_[text].contents;
        for (std::size_t at = contents.find(name); at != npos; at = contents.find(name, at + 1)) {
            const std::size_t sign = skip(contents, at + name.size(), " \t");
            if (!is_one_of(contents, sign, "=") || !starts_argument(contents, at)) continue;
            add_list(name, text, skip(contents, sign + 1, " \t\"'"));
        }
    }
    return pieces_.size() != pieces_before;
}

// Hex numbers with commas between them, as jobs take them.
void Secrets::add_list(const std::string& name, std::size_t text, std::size_t at) {
    const std::string& contents = texts_[text].contents;
    for (bool has_more = true; has_more;) {
        Piece piece{name};
        piece.text = text;
        if (is_one_of(contents, at, "0") && is_one_of(contents, at + 1, "xX")) at += 2;
        for (; at < contents.size(); ++at) {
            if (hex_digit_value(contents[at]) >= 0) {
                piece.digits.push_back(at);
            } else if (!is_one_of(contents, at, ":_")) {
                break;
            }
        }
        const bool has_ended = at == contents.size() || is_between_arguments(contents[at]) ||
                               is_one_of(contents, at, ",\"'#");
        if (piece.digits.empty() || !has_ended) {
            throw UsageError(fmt::format(
                "--secret: the value of {} is not hex on one line, so it cannot be varied", name));
        }
        piece.size = (piece.digits.size() + 1) / 2;
        add(std::move(piece));
        has_more = is_one_of(contents, at, ",");
        at = skip(contents, at + 1, " \t");
    }
}

// NAME or ADDRESS, then perhaps +OFFSET, then perhaps :BYTES.
void Secrets::add_variable(const std::string& name, const Image& image) {
    std::string base = name;
    const std::optional<std::uint64_t> bytes = cut_count(base, ':');
    const std::uint64_t offset = cut_count(base, '+').value_or(0);
    std::uint64_t address = 0;
    std::uint64_t whole = 0;
    if (!parse_count(base, address)) {
        const Symbol variable = find_variable(base, image);
        address = variable.address;
        whole = variable.size;
    }
    if (bytes.value_or(whole) == 0) {
        throw UsageError(fmt::format("--secret: {0} has no size; write {0}:BYTES", base));
    }
    const std::uint64_t room = whole != 0 ? whole : (1ULL << 32U) - address;
    if (address > UINT32_MAX || offset >= room || bytes.value_or(0) > room - offset) {
        throw UsageError(fmt::format("--secret: {} reaches past the end of {}", name,
                                     whole != 0 ? base : "the address space"));
    }
    add({name, 0, bytes.value_or(whole - offset), static_cast<std::uint32_t>(address + offset)});
}

void Secrets::add(Piece piece) {
    piece.offset = size_;
    size_ += piece.size;
    if (size_ > most_secret_bytes) {
        throw UsageError("--secret: the secrets may have 64 KiB together; name a part as " +
                         piece.name + "+OFFSET:BYTES");
    }
    pieces_.push_back(std::move(piece));
}

bool Secrets::has_arguments() const {
    return std::any_of(pieces_.begin(), pieces_.end(),
                       [](const Piece& piece) { return !piece.is_variable(); });
}

std::vector<std::filesystem::path> Secrets::files() const {
    std::vector<std::filesystem::path> paths;
    for (const Text& text : texts_) {
        if (!text.prefix.empty())
            paths.emplace_back(arguments_[text.argument].substr(text.prefix.size()));
    }
    return paths;
}

Bytes Secrets::given_value() const {
    Bytes value(size_);
    for (const Piece& piece : pieces_) {
        for (std::size_t digit = 0; digit < piece.digits.size(); ++digit) {
            const auto [byte, shift] = place_of_digit(piece, digit);
            const char character = texts_[piece.text].contents[piece.digits[digit]];
            value[byte] |= hex_digit_value(character) << shift;
        }
    }
    return value;
}

std::vector<std::string> Secrets::arguments_with(const Bytes& value,
                                                 const std::filesystem::path& folder) const {
    std::vector<Text> texts = texts_;
    for (const Piece& piece : pieces_) {
        for (std::size_t digit = 0; digit < piece.digits.size(); ++digit) {
            const auto [byte, shift] = place_of_digit(piece, digit);
            texts[piece.text].contents[piece.digits[digit]] =
                "0123456789abcdef"[value[byte] >> shift & 0xFU];
        }
    }
    std::vector<std::string> arguments;
    for (const Text& text : texts) {
        const std::filesystem::path copy = folder / fmt::format("arguments-{}", text.argument);
        if (!text.prefix.empty()) explore::write_whole(copy, text.contents);
        arguments.push_back(text.prefix.empty() ? text.contents : text.prefix + copy.string());
    }
    return arguments;
}

}  // namespace cryptovp::audit
