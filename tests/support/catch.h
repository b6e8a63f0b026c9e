// Catch2, version 2 or 3.
#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
namespace cryptovp::test {
using Catch::Approx;
inline auto contains(const std::string& text) {
    return Catch::Matchers::ContainsSubstring(text);
}
}  // namespace cryptovp::test
#else
#include <catch2/catch.hpp>
namespace cryptovp::test {
using ::Approx;
inline auto contains(const std::string& text) {
    return Catch::Matchers::Contains(text);
}
}  // namespace cryptovp::test
#endif
