// A workload that uses every kind of word, for the tests and the fuzzer.
#pragma once

#include <array>
#include <vector>

#include "lib/words/workload.h"

namespace cryptovp::test {

inline std::vector<Job*> deferred_jobs;

inline void run_show(Job* job) {
    static const std::array<const char*, 3> curves{"P-256|secp256r1", "Ed25519", nullptr};
    std::array<uint32_t, 4> words{};
    if (job_has(job, "curve")) {
        const int curve = job_choice(job, "curve", curves.data(), JOB_REQUIRED);
        job_print_count(job, "curve", static_cast<uint64_t>(curve));
    }
    for (const char* name : {"b", "B"}) {
        if (!job_has(job, name) || !job_integer(job, name, words.data(), 2)) continue;
        job_print_integers(job, name, words.data(), 2, 1, 0);
    }
    if (job_has(job, "P") && job_integers(job, "P", words.data(), 2, 2)) {
        job_print_integers(job, "P", words.data(), 2, 2, 4);
    }
    if (job_has(job, "count")) job_print_count(job, "count", job_count(job, "count", 1, 2e9, 7));
    JobBytes message{};
    if (job_has(job, "message") && job_data(job, "message", &message)) {
        job_print_bytes(job, "message", message.data, message.size);
    }
}

inline void run_verify(Job* job) {
    job_print_valid(job, job_flag(job, "good"));
}

inline void run_queue(Job* job) {
    job_defer(job);
    deferred_jobs.push_back(job);
}

inline void drain() {
    for (Job* job : deferred_jobs) job_print_count(job, "together", deferred_jobs.size());
    deferred_jobs.clear();
}

inline const std::array<Operation, 4> sample_operations{{
    {"show", "[curve=P-256|Ed25519] [b] [B] [P=x,y] [count] [message]", "Shows.", run_show},
    {"verify", "[good=1]", "Verifies.", run_verify},
    {"queue", "", "Waits for others.", run_queue},
    {},
}};

inline const Workload sample_workload{
    "sample", sample_operations.data(), "show b=1\nverify good=1", "extra", drain, 3};

}  // namespace cryptovp::test
