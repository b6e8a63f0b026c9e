// Runs the `pairing` workload as a user does, and reads what it gives.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/process/process.h"

namespace cryptovp::test {

using Numbers = std::vector<mpz_class>;

struct PairingRun {
    int status = 0;
    Words lines;
    nlohmann::json report;

    uint64_t figure(const std::string& json_pointer) const;
    Numbers result(size_t job) const;
};

PairingRun run_pairing(const Words& jobs, const Words& options = {});

// Every hex string in `value`, however it is nested; `zeros` zeros for null.
Numbers numbers_of(const nlohmann::json& value, size_t zeros = 0);
std::string list_of(const Numbers& numbers);
bool matches(const std::string& text, const std::string& pattern);

// `base` combined with itself `count` times, where `result` is the neutral element.
template <typename Combine>
Numbers repeat(const Numbers& base, const mpz_class& count, Numbers result, Combine combine) {
    for (size_t bit = mpz_sizeinbase(count.get_mpz_t(), 2); bit-- > 0;) {
        result = combine(result, result);
        if (mpz_tstbit(count.get_mpz_t(), bit) != 0) result = combine(result, base);
    }
    return result;
}

}  // namespace cryptovp::test
