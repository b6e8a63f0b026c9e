// What Hydra's units compute, for any operands that fit a register.
#pragma once

#include <array>
#include <cstdint>

#include "models/hydra/isa.h"

namespace cryptovp::hydra {

using Word = std::array<uint64_t, 5>;  // 272 bits, the lowest first.
using Element = std::array<uint32_t, element_words>;

Word to_word(const Element& element);

// Operands below 2N give results below 2N.
class Field {
public:
    Field() = default;
    explicit Field(const Element& odd_modulus);

    Word multiply(const Word& a, const Word& b) const;  // a b / 2^272.
    Word add(const Word& a, const Word& b) const;
    Word subtract(const Word& a, const Word& b) const;
    // What a store writes: the residue below N.
    Element canonical(const Word& a) const;

private:
    Word n_{};
    Word twice_n_{};
    uint64_t n_prime_ = 0;  // -1/N mod 2^64.
};

}  // namespace cryptovp::hydra
