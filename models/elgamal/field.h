// GF(2^89) = GF(2)[u] / (u^89 + u^38 + 1) and the tower GF(2^178) = GF(2^89)[V] / (V^2 + V + 1).
// Symbols are those of Schroeppel, Beaver, Gonzales, Miller and Draelos, CHES 2002.
#pragma once

#include <gmpxx.h>

namespace cryptovp::elgamal {

// Bit i is the coefficient of u^i.
using Subfield = __uint128_t;

Subfield multiply(Subfield a, Subfield b);
Subfield square(Subfield a);
Subfield root(Subfield a);
bool trace(Subfield a);
// The z with a zero constant term and z^2 + z = a + Tr(a).
Subfield qsolve(Subfield a);

struct AlmostInverse {
    Subfield inverse = 0;
    unsigned search_steps = 0;    // Each skips up to four zeros, adds once, or finds f = 1.
    unsigned division_steps = 0;  // Each removes up to eight factors u.
};

// Throws std::domain_error for zero.
AlmostInverse invert(Subfield a);

// h * V + l. As an integer it is h * 2^89 + l.
struct Element {
    Subfield h = 0;
    Subfield l = 0;

    bool is_zero() const { return h == 0 && l == 0; }
    bool operator==(const Element& other) const { return h == other.h && l == other.l; }
    Element operator+(const Element& other) const { return {h ^ other.h, l ^ other.l}; }
};

// Of the low 178 bits.
Element to_element(const mpz_class& value);
mpz_class to_integer(const Element& a);

Element square(const Element& a);
Element root(const Element& a);
bool trace(const Element& a);
// A z with z^2 + z = a, if Tr(a) = 0.
Element qsolve(const Element& a);

}  // namespace cryptovp::elgamal
