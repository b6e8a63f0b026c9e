#include "models/ipsec/job.h"

#include "models/core/accel_regs.h"
#include "models/ipsec/groestl.h"

namespace cryptovp::ipsec {

uint32_t Job::mac_bytes() const {
    if (mac() == IPSEC_MAC_KEY_STATE) return block_bytes();
    return pads() ? block_bytes() / 2 : 0;
}

uint32_t Job::data_slots() const {
    if (mac() == IPSEC_MAC_KEY_STATE) return 1;
    if (!pads()) return (stream_bytes() + block_bytes() - 1) / block_bytes();
    const uint32_t hashed_bytes = length + (has_suffix() ? 4 : 0);
    return static_cast<uint32_t>(Groestl::padded_blocks(hashed_bytes, block_bytes()));
}

uint32_t Job::closing_slots() const {
    if (!pads()) return 0;
    const uint32_t last_ciphertext = encrypts() ? 1 : 0;
    const uint32_t outer_key = is_keyed() ? 1 : 0;
    const uint32_t outer_hash = is_hmac() ? 2 : 0;
    return last_ciphertext + 1 + outer_key + outer_hash;
}

uint8_t Job::fault(const Cores& cores) const {
    constexpr uint32_t fields = IPSEC_COMMAND_CIPHER_MASK | IPSEC_COMMAND_MAC_MASK |
                                IPSEC_COMMAND_WIDE_MASK | IPSEC_COMMAND_SUFFIX_MASK |
                                IPSEC_COMMAND_RESULT_WORDS_MASK;
    const bool is_key_state = mac() == IPSEC_MAC_KEY_STATE;
    const bool is_known = (command & ~fields) == 0 && cipher() <= IPSEC_CIPHER_DECRYPT &&
                          mac() <= IPSEC_MAC_KEY_STATE;
    const bool is_coherent = (ciphers() ? !is_key_state : mac() != IPSEC_MAC_NONE) &&
                             (pads() || !has_suffix()) && result_bytes() <= mac_bytes();
    if (!is_known || !is_coherent) return ACCEL_ERROR_COMMAND;
    if (!(is_wide() ? cores.has_512 : cores.has_256)) return ACCEL_ERROR_COMMAND;

    if (length > IPSEC_MAX_LENGTH || (length == 0 && !pads())) return ACCEL_ERROR_ARGUMENT;
    if (is_key_state && length != block_bytes()) return ACCEL_ERROR_ARGUMENT;
    if (ciphers() && (prefix_bytes % 16 != 0 || prefix_bytes > length)) return ACCEL_ERROR_ARGUMENT;
    return ACCEL_ERROR_NONE;
}

}  // namespace cryptovp::ipsec
