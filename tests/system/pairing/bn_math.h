// Schoolbook arithmetic on a BN curve, which shares nothing with the compiler's formulas.
#pragma once

#include "tests/system/pairing/workload.h"

namespace cryptovp::test {

// Points and Fp12 elements are lists of numbers, as the workload's words have them.
class BnMath {
public:
    // One curve of tests/data/pairing-bn.json.
    explicit BnMath(const nlohmann::json& curve);

    // Of a point of the curve or of its twist.
    Numbers multiple(const Numbers& point, const mpz_class& k) const;
    Numbers power(const Numbers& fp12, const mpz_class& exponent) const;
    // The first point of the twist with x in Fp. It is not in the subgroup.
    Numbers stray_twist_point() const;

    mpz_class p, r, cofactor;
    Numbers g1, g2;

private:
    struct Fp2 {
        mpz_class c0, c1;
    };

    mpz_class reduced(const mpz_class& a) const;
    Fp2 times(const Fp2& a, const Fp2& b) const;
    Fp2 minus(const Fp2& a, const Fp2& b) const;
    Fp2 over(const Fp2& a, const Fp2& b) const;
    Numbers sum(const Numbers& a, const Numbers& b) const;
    Numbers product(const Numbers& a, const Numbers& b) const;

    mpz_class beta_;
    Numbers xi_, twist_b_;
};

}  // namespace cryptovp::test
