#include "lib/signature/signer.h"

#include <string.h>

int signer_hash(signer_t* signer, unsigned mode, const signer_piece_t* pieces, size_t count,
                uint8_t* digest) {
    sha2_stream_t stream;
    int result = sha2_begin(&stream, &signer->sha2, mode);
    for (size_t i = 0; i < count && result == 0; ++i) {
        if (pieces[i].bytes > 0) result = sha2_update(&stream, pieces[i].data, pieces[i].bytes);
    }
    if (result == 0) result = sha2_end(&stream, digest);
    signer_erase(&stream, sizeof stream);
    accel_wipe(&signer->sha2);
    return result;
}

int signer_run(signer_t* signer, unsigned program, const ecc_number_t* const* operands,
               size_t count, ecc_number_t* first, ecc_number_t* second) {
    const int result = ecc_start(&signer->ecc, program, operands, count);
    return result != 0 ? result : ecc_finish(&signer->ecc, first, second);
}

void signer_erase(void* secret, size_t bytes) {
    memset(secret, 0, bytes);
    __asm__ volatile("" : : "r"(secret) : "memory");
}
