#include "models/elgamal/point_unit.h"

#include <cstdlib>

namespace cryptovp::elgamal {
namespace {

// Symbols are those of Schroeppel, Beaver, Gonzales, Miller and Draelos, CHES 2002.
constexpr Element curve_a{1, 0};
constexpr Element one{0, 1};
constexpr unsigned scalar_digits = 178;

int take_digit(mpz_class& k) {
    const int low = static_cast<int>(mpz_fdiv_ui(k.get_mpz_t(), 16));
    const int digit = low % 2 == 0 ? 0 : ((low + 8) % 16) - 8;
    k = (k - digit) / 2;
    return digit;
}

}  // namespace

PointUnit::PointUnit(Steps& steps) : steps_(steps) {
    steps_.push_back({Step::point_job});
}

Element PointUnit::multiply(const Element& a, const Element& b) {
    steps_.push_back({Step::tower_product});
    return product(a, b);
}

Element PointUnit::invert(const Element& a) {
    steps_.push_back({Step::tower_inverse});
    return inverse(a);
}

Element PointUnit::through_network(Element (*network)(const Element&), const Element& a) {
    steps_.push_back({Step::xor_network});
    return network(a);
}

Point PointUnit::add(const Point& p, const Point& q) {
    sum_ = p;
    add_to_sum(q);
    return sum_;
}

Point PointUnit::halve(const Point& p) {
    sum_ = p;
    halve_sum();
    return affine_sum();
}

BaseTable PointUnit::tabulate(const Element& x, const Element& rho) {
    sum_ = {x, rho};
    holds_rho_ = true;
    BaseTable table{affine_sum()};
    const Point twice = add(table[0], table[0]);
    for (std::size_t i = 1; i < table.size(); ++i) {
        table[i] = add(table[i - 1], twice);
    }
    return table;
}

Point PointUnit::multiply(const BaseTable& table, mpz_class k) {
    for (unsigned i = 0; i < scalar_digits; ++i) {
        const int digit = take_digit(k);
        halve_sum();
        if (digit == 0) continue;
        const Point& entry = table.at(std::abs(digit) / 2);
        affine_sum();
        add_to_sum({entry.x, digit < 0 ? entry.x + entry.y : entry.y});
    }
    return affine_sum();
}

Element PointUnit::product(const Element& a, const Element& b) {
    steps_.push_back({Step::subfield_product, 3});
    const Subfield lows = elgamal::multiply(a.l, b.l);
    return {elgamal::multiply(a.h ^ a.l, b.h ^ b.l) ^ lows, elgamal::multiply(a.h, b.h) ^ lows};
}

Element PointUnit::inverse(const Element& a) {
    const AlmostInverse norm = elgamal::invert(square(a.h ^ a.l) ^ elgamal::multiply(a.h, a.l));
    steps_.push_back({Step::subfield_product});
    steps_.push_back({Step::inverse_search, norm.search_steps});
    steps_.push_back({Step::inverse_division, norm.division_steps});
    steps_.push_back({Step::subfield_product, 2});
    return {elgamal::multiply(a.h, norm.inverse), elgamal::multiply(a.h ^ a.l, norm.inverse)};
}

void PointUnit::halve_sum() {
    if (sum_.x.is_zero()) {
        steps_.push_back({Step::skip_halving});
        return;
    }
    steps_.push_back({Step::halve});
    Element m = qsolve(sum_.x + curve_a);
    Element t = holds_rho_ ? product(sum_.x, m + sum_.y) : product(sum_.x, m) + sum_.y;
    if (!trace(t)) {
        m = m + one;
        t = t + sum_.x;
    }
    sum_.x = root(t);
    sum_.y = m + sum_.x + one;
    holds_rho_ = true;
}

void PointUnit::add_to_sum(const Point& p) {
    const bool shares_x = sum_.x == p.x;
    const bool is_opposite = shares_x && !(sum_.y == p.y);
    if (p.x.is_zero() || sum_.x.is_zero() || is_opposite) {
        steps_.push_back({Step::add_trivially});
        if (sum_.x.is_zero()) {
            sum_ = p;
        } else if (is_opposite) {
            sum_ = {};
        }
        return;
    }
    steps_.push_back({Step::add});
    const Element m =
        shares_x ? product(inverse(p.x), p.y) + p.x : product(inverse(sum_.x + p.x), sum_.y + p.y);
    const Element x = square(m) + m + sum_.x + p.x + curve_a;
    sum_ = {x, product(m, sum_.x + x) + x + sum_.y};
}

const Point& PointUnit::affine_sum() {
    if (holds_rho_) {
        steps_.push_back({Step::to_affine});
        sum_.y = product(sum_.x, sum_.y);
        holds_rho_ = false;
    }
    return sum_;
}

}  // namespace cryptovp::elgamal
