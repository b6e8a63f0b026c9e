#include "models/sha2/hash_state.h"

// Only the interface of OpenSSL 1.1 gives the compression function alone.
#define OPENSSL_API_COMPAT 0x10100000L
#include <openssl/sha.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <cstring>

namespace cryptovp::sha2 {
namespace {

template <typename Word>
void store_words(const Word (&words)[8], State& state) {
    for (size_t i = 0; i < 8; ++i) {
        const Word word = boost::endian::native_to_big(words[i]);
        std::memcpy(&state[i * sizeof word], &word, sizeof word);
    }
}

template <typename Context>
void transform(void (*function)(Context*, const unsigned char*), State& state,
               const MessageBlock& block) {
    Context context{};
    std::memcpy(context.h, state.data(), sizeof context.h);
    for (auto& word : context.h) boost::endian::big_to_native_inplace(word);
    function(&context, block.data());
    store_words(context.h, state);
}

template <typename Context>
State state_after(int (*init)(Context*)) {
    Context context{};
    init(&context);
    State state{};
    store_words(context.h, state);
    return state;
}

}  // namespace

State initial_state(Mode mode) {
    if (mode <= Mode::sha256) return state_after(mode == Mode::sha224 ? SHA224_Init : SHA256_Init);
    return state_after(mode == Mode::sha384 ? SHA384_Init : SHA512_Init);
}

void compress(Mode mode, State& state, const MessageBlock& block) {
    if (mode <= Mode::sha256) {
        transform(SHA256_Transform, state, block);
    } else {
        transform(SHA512_Transform, state, block);
    }
}

// Section 5.1: the byte 0x80, and a length that takes an eighth of a block.
uint64_t padded_blocks(Mode mode, uint64_t bytes) {
    return (bytes + block_bytes(mode) / 8) / block_bytes(mode) + 1;
}

void pad(Mode mode, MessageBlock& block, uint64_t index, uint64_t bytes, uint64_t prior_blocks) {
    const size_t size = block_bytes(mode);
    const uint64_t first = index * size;
    if (bytes >= first + size) return;
    const size_t kept = bytes > first ? bytes - first : 0;
    std::fill(block.begin() + static_cast<long>(kept), block.end(), 0);
    if (bytes >= first) block[kept] = 0x80;
    if (index + 1 != padded_blocks(mode, bytes)) return;
    boost::endian::store_big_u64(&block[size - 8], 8 * (prior_blocks * size + bytes));
}

}  // namespace cryptovp::sha2
