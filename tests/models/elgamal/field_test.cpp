#include "models/elgamal/field.h"

#include <stdexcept>

#include "tests/support/catch.h"

namespace cryptovp::elgamal {
namespace {

constexpr Subfield one = 1;

// The definition: z + z^2 + z^4 + ... with 89 terms.
Subfield sum_of_conjugates(Subfield z) {
    Subfield sum = 0;
    for (int i = 0; i < 89; ++i, z = square(z)) sum ^= z;
    return sum;
}

TEST_CASE("the subfield's polynomial is u^89 + u^38 + 1") {
    CHECK((multiply(one << 88, 2) == ((one << 38) | 1)));
}

TEST_CASE("root, trace, qsolve and inverse meet their definitions on every basis vector") {
    for (unsigned i = 0; i < 89; ++i) {
        INFO("u^" << i);
        const Subfield a = one << i;
        const Subfield z = qsolve(a);
        CHECK((square(root(a)) == a));
        CHECK((sum_of_conjugates(a) == (trace(a) ? 1 : 0)));
        CHECK(((square(z) ^ z) == (a ^ sum_of_conjugates(a))));
        CHECK((multiply(a, invert(a).inverse) == 1));
    }
}

TEST_CASE("the tower's root and qsolve undo squaring") {
    gmp_randclass random(gmp_randinit_default);
    for (int i = 0; i < 100; ++i) {
        const mpz_class bits = random.get_z_bits(178);
        const Element z = to_element(bits);
        const Element solution = qsolve(square(z) + z);
        CHECK(to_integer(root(square(z))) == bits);
        CHECK_FALSE(trace(square(z) + z));
        CHECK(to_integer(solution + z) <= 1);
    }
}

TEST_CASE("the inverter skips four zeros a step, and divides by eight factors a step") {
    const AlmostInverse result = invert(one << 17);
    CHECK(result.search_steps == 5 + 1);
    CHECK(result.division_steps == 3);
    CHECK_THROWS_AS(invert(0), std::domain_error);
}

}  // namespace
}  // namespace cryptovp::elgamal
