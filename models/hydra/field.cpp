#include "models/hydra/field.h"

#include <gmp.h>

#include <cstring>

namespace cryptovp::hydra {
namespace {

__extension__ using Wide = unsigned __int128;

constexpr size_t limbs = std::tuple_size_v<Word>;
constexpr unsigned spare_bits = 64 * limbs - montgomery_bits;
constexpr uint64_t top_mask = ~uint64_t{0} >> spare_bits;

// Both are modulo 2^320, so the top bit of a difference is its sign.
Word plus(const Word& a, const Word& b) {
    Word sum;
    mpn_add_n(sum.data(), a.data(), b.data(), limbs);
    return sum;
}

Word minus(const Word& a, const Word& b) {
    Word difference;
    mpn_sub_n(difference.data(), a.data(), b.data(), limbs);
    return difference;
}

// Without a branch, which the workstation would mispredict half of the time.
Word by_sign(const Word& test, const Word& if_negative, const Word& otherwise) {
    const uint64_t mask = 0 - (test.back() >> 63);
    Word result;
#pragma GCC unroll 5
    for (size_t i = 0; i < limbs; ++i) result[i] = (if_negative[i] & mask) | (otherwise[i] & ~mask);
    result.back() &= top_mask;
    return result;
}

}  // namespace

Word to_word(const Element& element) {
    Word word{};
    std::memcpy(word.data(), element.data(), sizeof(element));
    return word;
}

Field::Field(const Element& odd_modulus) : n_(to_word(odd_modulus)), twice_n_(plus(n_, n_)) {
    uint64_t inverse = n_[0];
    for (int step = 0; step < 5; ++step) inverse *= 2 - n_[0] * inverse;  // Newton's iteration.
    n_prime_ = 0 - inverse;
}

// Five 64-bit steps on a 2^48 give the very number that the hardware's 17 steps of 16 bits do.
Word Field::multiply(const Word& a, const Word& b) const {
    Word sum{};
#pragma GCC unroll 5
    for (size_t i = 0; i < limbs; ++i) {
        const uint64_t digit = a[i] << spare_bits | (i == 0 ? 0 : a[i - 1] >> (64 - spare_bits));
        Wide product = Wide{digit} * b[0] + sum[0];
        const uint64_t m = static_cast<uint64_t>(product) * n_prime_;
        Wide reduced = Wide{m} * n_[0] + static_cast<uint64_t>(product);
#pragma GCC unroll 4
        for (size_t j = 1; j < limbs; ++j) {
            product = Wide{digit} * b[j] + sum[j] + static_cast<uint64_t>(product >> 64);
            reduced = Wide{m} * n_[j] + static_cast<uint64_t>(product) +
                      static_cast<uint64_t>(reduced >> 64);
            sum[j - 1] = static_cast<uint64_t>(reduced);
        }
        sum.back() = static_cast<uint64_t>(product >> 64) + static_cast<uint64_t>(reduced >> 64);
    }
    sum.back() &= top_mask;
    return sum;
}

Word Field::add(const Word& a, const Word& b) const {
    const Word sum = plus(a, b);
    const Word reduced = minus(sum, twice_n_);
    return by_sign(reduced, sum, reduced);
}

Word Field::subtract(const Word& a, const Word& b) const {
    const Word difference = minus(a, b);
    return by_sign(difference, plus(difference, twice_n_), difference);
}

Element Field::canonical(const Word& a) const {
    const Word reduced = minus(a, n_);
    const Word result = by_sign(reduced, a, reduced);
    Element element;
    std::memcpy(element.data(), result.data(), sizeof(element));
    return element;
}

}  // namespace cryptovp::hydra
