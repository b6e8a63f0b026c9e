#include "platform/advise/tunable_arguments.h"

#include <fmt/format.h>
#include <gelf.h>

#include <algorithm>
#include <cctype>
#include <sstream>
#include <string_view>

#include "models/core/errors.h"
#include "platform/support/messages.h"

namespace cryptovp::advise {
namespace {

constexpr std::string_view section_name = ".cryptovp.tunable";
constexpr std::size_t most_values = 256;  // Of all arguments together.

// Texts, each with a zero byte at its end.
std::string declarations_in(const ElfFile& file) {
    Elf* elf = file.handle();
    std::size_t names = 0;
    if (elf_getshdrstrndx(elf, &names) != 0) return "";
    for (Elf_Scn* at = elf_nextscn(elf, nullptr); at != nullptr; at = elf_nextscn(elf, at)) {
        GElf_Shdr section{};
        if (gelf_getshdr(at, &section) == nullptr) continue;
        const char* name = elf_strptr(elf, names, section.sh_name);
        if (name == nullptr || name != section_name) continue;
        const Elf_Data* data = elf_rawdata(at, nullptr);
        if (data == nullptr || data->d_buf == nullptr) continue;
        return {static_cast<const char*>(data->d_buf), data->d_size};
    }
    return "";
}

// Firmware may open the files that its arguments name, so it must not choose a path for itself.
bool is_plain(const std::string& text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
    });
}

// False if it is malformed.
bool add_declaration(const std::string& text, TunableArguments& found) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
        found.default_job = {text};
        return is_plain(text);
    }
    const explore::Axis argument{text.substr(0, equals), split_list(text.substr(equals + 1))};
    const auto is_same = [&](const explore::Axis& other) { return other.name == argument.name; };
    if (std::none_of(found.arguments.begin(), found.arguments.end(), is_same))
        found.arguments.push_back(argument);
    return is_plain(argument.name) && !argument.values.empty() &&
           std::all_of(argument.values.begin(), argument.values.end(), is_plain);
}

}  // namespace

TunableArguments read_tunable_arguments(const Image& image) {
    TunableArguments found;
    std::size_t values = 0;
    for (const auto& file : image.elf_files) {
        std::istringstream texts(declarations_in(*file));
        for (std::string text; std::getline(texts, text, '\0');) {
            if (text.empty()) continue;  // The linker's padding.
            values += 1 + std::count(text.begin(), text.end(), ',');
            if (values > most_values) {
                throw UsageError(
                    fmt::format("{} declares more than {} tunable values; declare fewer",
                                image.name, most_values));
            }
            if (add_declaration(text, found)) continue;
            throw UsageError(
                fmt::format("{} declares the tunable argument '{}'; write its name and values in "
                            "letters, digits, _ and -",
                            image.name, text));
        }
    }
    return found;
}

}  // namespace cryptovp::advise
