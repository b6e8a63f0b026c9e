// Runs the `ipsec` and `dma` drivers, with the software ciphers as the judge.
#include <string.h>

#include "check.h"
#include "drivers/ipsec.h"
#include "lib/crypto/aes.h"
#include "lib/crypto/hmac.h"
#include "runtime/soc.h"

enum { PIO, DMA, RING, PATHS };
enum { MOST_BYTES = 17000, ICV_BYTES = 16, ESP_HEADER_BYTES = 16 };
#define UNMAPPED ((uint8_t*)0x70000000)

static Ipsec ipsec;
static Dma dma;
static IpsecJob ring[2];
static IpsecContext context;
static uint8_t keys[200];
static uint8_t buffer[MOST_BYTES + 64];
static uint8_t expected[MOST_BYTES + 64];

static void fill(uint8_t* bytes, size_t count, uint32_t seed) {
    for (size_t i = 0; i < count; ++i) {
        seed = seed * 1664525 + 1013904223;
        bytes[i] = (uint8_t)(seed >> 24);
    }
}

static int run(int path, const IpsecJob* job) {
    ipsec_set_dma(&ipsec, path == DMA ? &dma : NULL, 1, 0);
    if (path != RING) return ipsec_run(&ipsec, job);
    const int error = ipsec_ring_submit(&ipsec, job);
    return error != 0 ? error : ipsec_ring_collect(&ipsec);
}

static IpsecJob protect_job(unsigned command, size_t offset, size_t length) {
    return (IpsecJob){
        .command = (uint16_t)(command | IPSEC_ENCRYPT | IPSEC_RESULT_BYTES(ICV_BYTES)),
        .prefix_bytes = ESP_HEADER_BYTES,
        .length = length,
        .data = buffer + offset,
        .context = &context,
        .iv = {1, 2, 3, 4, 5, 6, 7, 8},
        .result = buffer + offset + length,
    };
}

static void protect_in_software(unsigned core, size_t key_bytes, const IpsecJob* job) {
    uint8_t* message = expected + (job->data - buffer);
    const size_t aes_bytes = core == IPSEC_CORE_512 ? 32 : 16;
    AesKey aes;
    aes_set_encrypt_key(&aes, keys, aes_bytes);
    uint8_t counter[AES_BLOCK_BYTES] = {[15] = 1};
    memcpy(counter, keys + aes_bytes, 4);
    memcpy(counter + 4, job->iv, sizeof job->iv);
    aes_ctr(&aes, counter, message + ESP_HEADER_BYTES, job->length - ESP_HEADER_BYTES);

    HmacKey hmac;
    uint8_t mac[HASH_MAX_DIGEST_BYTES];
    hmac_set_key(&hmac, core == IPSEC_CORE_512 ? &hash_groestl512 : &hash_groestl256, keys,
                 key_bytes);
    hmac_message(&hmac, message, job->length, mac);
    memcpy(message + job->length, mac, ICV_BYTES);
}

static void check_all_paths(unsigned core, unsigned mac, size_t key_bytes, size_t offset,
                            size_t length) {
    fill(keys, sizeof keys, length);
    CHECK(ipsec_set_cipher_key(&ipsec, &context, core, keys) == 0);
    CHECK(ipsec_set_mac_key(&ipsec, &context, core, mac, keys, key_bytes) == 0);
    const IpsecJob job = protect_job(core | mac, offset, length);
    const size_t bytes = length + 48;
    fill(expected, bytes, offset);
    protect_in_software(core, key_bytes, &job);
    for (int path = 0; path < PATHS; ++path) {
        fill(buffer, bytes, offset);
        CHECK(run(path, &job) == 0);
        CHECK(memcmp(buffer, expected, bytes) == 0);
    }
}

static void check_errors(void) {
    for (int path = 0; path < PATHS; ++path) {
        IpsecJob job = protect_job(IPSEC_HASH, 0, 100);
        job.prefix_bytes = 12;
        CHECK(run(path, &job) == ACCEL_ERROR_ARGUMENT);
        job = protect_job(IPSEC_WITH_SUFFIX, 0, 100);
        CHECK(run(path, &job) == ACCEL_ERROR_COMMAND);
        if (path == RING) ipsec_ring_open(&ipsec, ring, 2);
        job = protect_job(IPSEC_HASH, 0, 100);
        job.data = UNMAPPED;
        CHECK(path == PIO || run(path, &job) == ACCEL_ERROR_BUS);
        if (path == RING) ipsec_ring_open(&ipsec, ring, 2);
        job.data = buffer;
        CHECK(run(RING, &job) == 0);
    }
    const IpsecJob job = protect_job(IPSEC_HASH, 0, 1000);
    CHECK(ipsec_ring_collect(&ipsec) == ACCEL_ERROR_ABORTED);
    CHECK(ipsec_ring_submit(&ipsec, &job) == 0 && ipsec_ring_submit(&ipsec, &job) == 0);
    CHECK(ipsec_ring_submit(&ipsec, &job) == ACCEL_ERROR_BUSY);
    CHECK(ipsec_run(&ipsec, &job) == ACCEL_ERROR_BUSY);
    CHECK(!ipsec_ring_poll(&ipsec));
    CHECK(ipsec_ring_collect(&ipsec) == 0 && ipsec_ring_collect(&ipsec) == 0);
    CHECK(ipsec_set_burst(&ipsec, 5) == ACCEL_ERROR_ARGUMENT);
}

static void check_copies(void) {
    for (size_t offset = 0; offset < 3; ++offset) {
        fill(expected, 9000, offset);
        CHECK(dma_copy(&dma, 7, buffer + offset, expected, 9000) == 0);
        CHECK(memcmp(buffer + offset, expected, 9000) == 0);
    }
    CHECK(dma_copy(&dma, 7, buffer, UNMAPPED, 16) == ACCEL_ERROR_BUS);
    CHECK(dma_copy(&dma, 8, buffer, expected, 16) == ACCEL_ERROR_ARGUMENT);
    Dma other;
    CHECK(dma_open(&other, SOC_SRAM_BASE + SOC_SRAM_SIZE / 2) == ACCEL_ERROR_WRONG_BLOCK);
}

static void check_polling(void) {
    IpsecJob job = protect_job(IPSEC_HASH, 0, 1000);
    EXPECT(ipsec_set_dma(&ipsec, &dma, 1, 1), ACCEL_ERROR_ARGUMENT);
    EXPECT(ipsec_set_dma(&ipsec, &dma, 1, 0), 0);
    for (int is_mapped = 0; is_mapped <= 1; ++is_mapped) {
        job.data = is_mapped ? buffer : UNMAPPED;
        EXPECT(ipsec_start(&ipsec, &job), 0);
        while (!ipsec_poll(&ipsec)) {
        }
        EXPECT(ipsec_finish(&ipsec), is_mapped ? 0 : ACCEL_ERROR_BUS);
    }
}

static void give_up(void* unused) {
    (void)unused;
    ipsec_abort(&ipsec);
}

static void give_up_after_the_job(void* unused) {
    while (!ipsec_ring_poll(&ipsec)) continue;
    give_up(unused);
}

static void check_time_outs(void) {
    const IpsecJob job = protect_job(IPSEC_HASH, 0, MOST_BYTES);
    accel_set_wait_hook(&ipsec.block, give_up, NULL);
    dma_set_wait_hook(&dma, give_up, NULL);
    EXPECT(run(DMA, &job), ACCEL_ERROR_ABORTED);
    EXPECT(run(RING, &job), ACCEL_ERROR_ABORTED);
    accel_set_wait_hook(&ipsec.block, give_up_after_the_job, NULL);
    EXPECT(run(RING, &job), ACCEL_ERROR_ABORTED);
    EXPECT(ipsec_ring_queued(&ipsec), 0);
    dma_set_wait_hook(&dma, NULL, NULL);
}

int main(void) {
    CHECK(dma_open(&dma, SOC_DMA_BASE) == 0);
    CHECK(ipsec_open(&ipsec, SOC_IPSEC_BASE) == 0);
    CHECK(ipsec_ring_open(&ipsec, ring, 2) == 0);
    check_copies();
    check_errors();
    check_all_paths(IPSEC_CORE_256, IPSEC_HMAC_STORED, 32, 2, MOST_BYTES);
    CHECK(ipsec_set_burst(&ipsec, 4) == 0);
    check_all_paths(IPSEC_CORE_256, IPSEC_HMAC_KEYED, 65, 7, 333);
    check_polling();
    check_time_outs();
    accel_sleep_while_waiting(&ipsec.block, SOC_IRQ_IPSEC);
    check_errors();
    dma_sleep_while_waiting(&dma, SOC_IRQ_DMA);
    check_errors();
    CHECK(ipsec_set_burst(&ipsec, 1) == 0);
    check_all_paths(IPSEC_CORE_512, IPSEC_HMAC_STORED, 200, 5, 1500);
    check_all_paths(IPSEC_CORE_512, IPSEC_HMAC_KEYED, 0, 0, 16);
    return end_checks();
}
