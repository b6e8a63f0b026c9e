#include "tests/system/pairing/bn_math.h"

namespace cryptovp::test {
namespace {

mpz_class power_mod(const mpz_class& a, const mpz_class& exponent, const mpz_class& p) {
    mpz_class result;
    mpz_powm(result.get_mpz_t(), a.get_mpz_t(), exponent.get_mpz_t(), p.get_mpz_t());
    return result;
}

}  // namespace

BnMath::BnMath(const nlohmann::json& curve)
    : p(numbers_of(curve["p"])[0]),
      r(numbers_of(curve["r"])[0]),
      cofactor(numbers_of(curve["twist"]["cofactor"])[0]),
      g1(numbers_of(curve["G1"])),
      g2(numbers_of(curve["G2"])),
      beta_(numbers_of(curve["tower"]["beta"])[0]),
      xi_(numbers_of(curve["tower"]["xi"])),
      twist_b_(numbers_of(curve["twist"]["b"])) {}

mpz_class BnMath::reduced(const mpz_class& a) const {
    return (a % p + p) % p;
}

BnMath::Fp2 BnMath::times(const Fp2& a, const Fp2& b) const {
    return {reduced(a.c0 * b.c0 + beta_ * a.c1 * b.c1), reduced(a.c0 * b.c1 + a.c1 * b.c0)};
}

BnMath::Fp2 BnMath::minus(const Fp2& a, const Fp2& b) const {
    return {reduced(a.c0 - b.c0), reduced(a.c1 - b.c1)};
}

BnMath::Fp2 BnMath::over(const Fp2& a, const Fp2& b) const {
    const Fp2 conjugate{b.c0, -b.c1};
    return times(times(a, conjugate), {power_mod(times(b, conjugate).c0, -1, p), 0});
}

// The chord and tangent rule over Fp2.
Numbers BnMath::sum(const Numbers& a, const Numbers& b) const {
    if (a == Numbers(4)) return b;
    const Fp2 x1{a[0], a[1]};
    const Fp2 y1{a[2], a[3]};
    const Fp2 x2{b[0], b[1]};
    if (a != b && a[0] == b[0] && a[1] == b[1]) return Numbers(4);
    const Fp2 slope = a == b ? over(times({3, 0}, times(x1, x1)), times({2, 0}, y1))
                             : over(minus({b[2], b[3]}, y1), minus(x2, x1));
    const Fp2 x = minus(minus(times(slope, slope), x1), x2);
    const Fp2 y = minus(times(slope, minus(x1, x)), y1);
    return {x.c0, x.c1, y.c0, y.c1};
}

Numbers BnMath::multiple(const Numbers& point, const mpz_class& k) const {
    if (point.size() == 2) {
        const Numbers wide = multiple({point[0], 0, point[1], 0}, k);
        return {wide[0], wide[2]};
    }
    return repeat(point, k, Numbers(4), [this](auto& a, auto& b) { return sum(a, b); });
}

// As polynomials in w over Fp2, where w^6 = xi.
Numbers BnMath::product(const Numbers& a, const Numbers& b) const {
    const auto place = [](size_t power_of_w) { return 6 * (power_of_w % 2) + power_of_w / 2 * 2; };
    Numbers result(12);
    for (size_t i = 0; i < 6; ++i) {
        for (size_t j = 0; j < 6; ++j) {
            Fp2 term = times({a[place(i)], a[place(i) + 1]}, {b[place(j)], b[place(j) + 1]});
            if (i + j >= 6) term = times(term, {xi_[0], xi_[1]});
            const size_t at = place((i + j) % 6);
            result[at] = reduced(result[at] + term.c0);
            result[at + 1] = reduced(result[at + 1] + term.c1);
        }
    }
    return result;
}

Numbers BnMath::power(const Numbers& fp12, const mpz_class& exponent) const {
    Numbers one(12);
    one[0] = 1;
    return repeat(fp12, exponent, one, [this](auto& a, auto& b) { return product(a, b); });
}

// If y^2 = c0 + c1 X, then y0^2 = (c0 + sqrt(norm)) / 2 for one of the two roots. p is 3 mod 4.
Numbers BnMath::stray_twist_point() const {
    const auto root = [this](const mpz_class& a) { return power_mod(reduced(a), (p + 1) / 4, p); };
    for (mpz_class x = 1;; ++x) {
        const Fp2 c{reduced(x * x * x + twist_b_[0]), twist_b_[1]};
        const mpz_class y0 = root((c.c0 + root(times(c, {c.c0, -c.c1}).c0)) * ((p + 1) / 2));
        const Fp2 y{y0, over({c.c1, 0}, {2 * y0, 0}).c0};
        const Fp2 yy = times(y, y);
        if (yy.c0 == c.c0 && yy.c1 == c.c1) return {x, 0, y.c0, y.c1};
    }
}

}  // namespace cryptovp::test
