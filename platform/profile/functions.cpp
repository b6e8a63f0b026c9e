#include "platform/profile/functions.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>
#include <utility>

#include "models/core/errors.h"
#include "platform/profile/text.h"

namespace cryptovp::profile {
namespace {

constexpr std::uint32_t thumb_bit = 1;

std::optional<std::uint32_t> parse_address(std::string_view text) {
    if (text.substr(0, 2) != "0x" && text.substr(0, 2) != "0X") return std::nullopt;
    std::uint32_t address = 0;
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data() + 2, end, address, 16);
    if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
    return address & ~thumb_bit;
}

// GCC names the copies that it specialises `f.constprop.0` or `f.isra.0`.
bool is_name_or_clone(std::string_view symbol, std::string_view name) {
    return symbol == name || symbol.substr(0, symbol.find('.')) == name;
}

}  // namespace

Functions::Functions(std::vector<FunctionSymbol> symbols) : all_names_(std::move(symbols)) {
    for (FunctionSymbol& symbol : all_names_) symbol.address &= ~thumb_bit;
    std::stable_sort(all_names_.begin(), all_names_.end(), [](const auto& a, const auto& b) {
        return a.address != b.address ? a.address < b.address : a.size > b.size;
    });
    for (const FunctionSymbol& symbol : all_names_) {
        const bool is_alias = !functions_.empty() && functions_.back().address == symbol.address;
        if (!is_alias) functions_.push_back(symbol);
    }
    symbol_count_ = functions_.size();
}

FunctionId Functions::symbol_at(std::uint32_t address) const {
    const auto first = functions_.begin();
    const auto after = std::upper_bound(
        first, first + static_cast<std::ptrdiff_t>(symbol_count_), address,
        [](std::uint32_t wanted, const FunctionSymbol& symbol) { return wanted < symbol.address; });
    if (after == first) return none;
    const FunctionSymbol& symbol = *(after - 1);
    // A symbol with no size must not swallow code in another memory.
    constexpr std::uint32_t longest_unsized = 1U << 20U;
    const std::uint32_t size = symbol.size == 0 ? longest_unsized : symbol.size;
    return address - symbol.address < size ? static_cast<FunctionId>(after - 1 - first) : none;
}

std::vector<std::uint32_t> Functions::starts() const {
    std::vector<std::uint32_t> addresses(symbol_count_);
    for (FunctionId id = 0; id < symbol_count_; ++id) addresses[id] = functions_[id].address;
    return addresses;
}

FunctionId Functions::look_up(std::uint32_t address) {
    const auto unnamed = unnamed_.find(address);
    const FunctionId function = unnamed != unnamed_.end() ? unnamed->second : symbol_at(address);
    cache_[slot(address)] = {address, function};
    return function;
}

FunctionId Functions::find_or_add(std::uint32_t address) {
    const FunctionId known = find(address);
    if (known != none) return known;
    if (unnamed_.size() == max_unnamed) {
        functions_.back().name = "(other addresses)";
        return static_cast<FunctionId>(functions_.size() - 1);
    }
    unnamed_.emplace(address, static_cast<FunctionId>(functions_.size()));
    functions_.push_back({fmt::format("0x{:08x}", address), address, 0});
    return look_up(address);
}

std::vector<FunctionId> Functions::named(const std::string& name) {
    std::vector<FunctionId> found;
    for (const FunctionSymbol& symbol : all_names_) {
        if (is_name_or_clone(symbol.name, name)) found.push_back(symbol_at(symbol.address));
    }
    if (!found.empty()) return found;
    if (const auto address = parse_address(name)) return {find_or_add(*address)};
    throw UsageError(fmt::format(
        "--region: the firmware has no function '{}'; {}", printable(name),
        symbol_count_ == 0 ? "it has no symbols, so give an address such as 0x1a4"
                           : "if the compiler inlined it, mark it __attribute__((noinline))"));
}

}  // namespace cryptovp::profile
