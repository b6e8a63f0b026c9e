// What the core computes: AES-CTR and Groestl or its HMAC over one message, a block at a time.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "models/ipsec/groestl.h"
#include "models/ipsec/job.h"

struct evp_cipher_ctx_st;

namespace cryptovp::ipsec {

class Transform {
public:
    using Result = std::array<uint8_t, Groestl::max_block_bytes>;

    Transform();

    // The job must have no fault. Both arguments must outlive it.
    void start(const Job& job, const Context& context);

    // Ciphers in place and hashes what the job's data slot `slot` takes of `message`.
    void process(uint8_t* message, uint32_t slot);

    // The digest or key state, followed by zeros.
    Result finish();

private:
    struct FreeCipher {
        void operator()(evp_cipher_ctx_st* cipher) const;
    };

    void start_cipher();
    void start_hash(uint8_t pad, const uint8_t* stored_state);
    void cipher(uint8_t* message, uint32_t from, uint32_t to);
    void hash(const uint8_t* message, uint32_t slot);
    void hash_inner_digest();

    const Job* job_ = nullptr;
    const Context* context_ = nullptr;
    Groestl hash_{64};
    std::unique_ptr<evp_cipher_ctx_st, FreeCipher> cipher_;
};

}  // namespace cryptovp::ipsec
