// The driver of `aes` on each of its paths, and its pipeline with `sha2`.
// The judges are the firmware's software AES, and published answers.
#include <string.h>

#include "check.h"
#include "drivers/aes.h"
#include "drivers/sha2.h"
#include "lib/crypto/aes.h"
#include "runtime/soc.h"

enum { BY_CPU, BY_DMA, BY_RING, PATHS };
enum { TEXT_BYTES = 400, DEPTH = 2, UNMAPPED = 0x70000000 };

#define GCM (AES_MODE_GCM | AES_KEY_BYTES(16) | AES_TAG_BYTES(16))

// Case 4 of McGrew and Viega's specification of GCM. Case 5 has the first 8 bytes of the nonce.
static const AesSecret key = {"\xfe\xff\xe9\x92\x86\x65\x73\x1c\x6d\x6a\x8f\x94\x67\x30\x83\x08"};
static const char nonce[] = "\xca\xfe\xba\xbe\xfa\xce\xdb\xad\xde\xca\xf8\x88";
static const uint8_t aad[] =
    "\xfe\xed\xfa\xce\xde\xad\xbe\xef\xfe\xed\xfa\xce\xde\xad\xbe\xef\xab\xad\xda\xd2";
static const char gcm_plaintext[] =
    "\xd9\x31\x32\x25\xf8\x84\x06\xe5\xa5\x59\x09\xc5\xaf\xf5\x26\x9a\x86\xa7\xa9\x53"
    "\x15\x34\xf7\xda\x2e\x4c\x30\x3d\x8a\x31\x8a\x72\x1c\x3c\x0c\x95\x95\x68\x09\x53"
    "\x2f\xcf\x0e\x24\x49\xa6\xb5\x25\xb1\x6a\xed\xf5\xaa\x0d\xe6\x57\xba\x63\x7b\x39";
static const char tag_4[] = "\x5b\xc9\x4f\xbc\x32\x21\xa5\xdb\x94\xfa\xe9\x5a\xe7\x12\x1a\x47";
static const char tag_5[] = "\x36\x12\xd2\xe7\x9e\x3b\x07\x85\x56\x1b\xe1\x4a\xac\xa2\xfc\xcb";

static Aes aes;
static Sha2 sha2;
static Dma dma;
static AesJob aes_ring[DEPTH];
static Sha2Descriptor sha2_ring[DEPTH];
static AesKey round_keys;
static alignas(8) uint8_t plain[TEXT_BYTES + 16];
static alignas(8) uint8_t text[TEXT_BYTES + 16];
static alignas(8) uint8_t expected[TEXT_BYTES + 16];
static uint8_t tag[16];

static AesJob in_place(unsigned command, size_t offset, size_t bytes) {
    memcpy(text, plain, sizeof text);
    memcpy(expected, plain, sizeof expected);
    return (AesJob){.command = command,
                    .key = &key,
                    .bytes = bytes,
                    .source = text + offset,
                    .destination = text + offset,
                    .iv = "a first block..\xfe",
                    .aad = aad,
                    .aad_bytes = sizeof aad - 1,
                    .tag = tag};
}

static int run(int path, const AesJob* job) {
    aes_set_dma(&aes, path == BY_DMA ? &dma : NULL, 1, 0);
    if (path != BY_RING) return aes_run(&aes, job);
    const int error = aes_ring_submit(&aes, job);
    return error != 0 ? error : aes_ring_collect(&aes);
}

static bool is_as_expected(void) {
    return memcmp(text, expected, sizeof text) == 0;
}

static void check_counter_mode(int path, size_t offset, size_t bytes) {
    const AesJob job = in_place(AES_MODE_CTR, offset, bytes);
    aes_ctr(&round_keys, job.iv, expected + offset, bytes);
    EXPECT(run(path, &job), 0);
    CHECK(is_as_expected());
}

static void check_gcm(int path) {
    AesJob job = in_place(GCM, 0, sizeof gcm_plaintext - 1);
    memcpy(text, gcm_plaintext, job.bytes);
    EXPECT(aes_set_nonce(&aes, &job, nonce, 12), 0);
    EXPECT(run(path, &job), 0);
    CHECK(memcmp(tag, tag_4, 16) == 0);
    job.command |= AES_DECRYPT;
    EXPECT(run(path, &job), 0);
    CHECK(memcmp(text, gcm_plaintext, job.bytes) == 0);

    job = in_place(GCM | AES_DECRYPT, 4, 301);
    memset(expected + 4, 0, job.bytes);
    EXPECT(run(path, &job), AES_ERROR_TAG);
    CHECK(is_as_expected());
}

static void check_refusals(int path) {
    AesJob job = in_place(AES_MODE_CBC, 0, 40);
    EXPECT(run(path, &job), ACCEL_ERROR_ARGUMENT);
    job.command = AES_MODE_GCM | AES_DECRYPT;
    EXPECT(run(path, &job), ACCEL_ERROR_COMMAND);
    CHECK(is_as_expected());
    if (path == BY_CPU) return;
    job.command = AES_MODE_CTR;
    job.source = (const uint8_t*)UNMAPPED;
    EXPECT(run(path, &job), ACCEL_ERROR_BUS);
}

static int in_two_pieces(AesJob job) {
    job.bytes = 48;
    const int error = aes_update(&aes, &job);
    job.source = job.destination += job.bytes;
    return error != 0 ? error : aes_update(&aes, &job);
}

static void check_messages(void) {
    AesJob job = in_place(AES_MODE_CTR, 0, 96);
    aes_ctr(&round_keys, job.iv, expected, job.bytes);
    CHECK(in_two_pieces(job) == 0 && is_as_expected());
    job = in_place(AES_MODE_CBC, 0, 96);
    aes_cbc_encrypt(&round_keys, job.iv, expected, job.bytes);
    CHECK(in_two_pieces(job) == 0 && is_as_expected());
    job.command |= AES_DECRYPT;
    CHECK(in_two_pieces(job) == 0 && memcmp(text, plain, sizeof text) == 0);

    job = in_place(GCM, 0, sizeof gcm_plaintext - 1);
    job.source = (const uint8_t*)gcm_plaintext;
    job.key = NULL;
    aes_wipe(&aes);
    EXPECT(aes_load_key(&aes, key.bytes, 16), 0);
    EXPECT(aes_set_nonce(&aes, &job, nonce, 8), 0);
    CHECK(aes_run(&aes, &job) == 0 && memcmp(tag, tag_5, 16) == 0);
    job.command |= AES_DECRYPT;
    job.source = text;
    job.destination = expected;
    tag[15] ^= 1;
    CHECK(aes_check_and_decrypt(&aes, &job) == AES_ERROR_TAG && memcmp(expected, plain, 60) == 0);
    tag[15] ^= 1;
    CHECK(aes_check_and_decrypt(&aes, &job) == 0 && memcmp(expected, gcm_plaintext, 60) == 0);
}

static void check_abort(void) {
    const AesJob job = in_place(GCM | AES_DECRYPT, 0, TEXT_BYTES);
    memset(expected, 0, TEXT_BYTES);
    EXPECT(aes_ring_submit(&aes, &job), 0);
    while (*(volatile uint32_t*)text == *(const uint32_t*)plain) continue;
    aes_abort(&aes);
    CHECK(is_as_expected());
    EXPECT(aes_ring_collect(&aes), ACCEL_ERROR_ABORTED);
}

static void give_up_after_the_job(void* unused) {
    (void)unused;
    while (!aes_ring_poll(&aes)) continue;
    aes_abort(&aes);
}

static void check_late_time_out(void) {
    const AesJob job = in_place(GCM, 0, TEXT_BYTES);
    accel_set_wait_hook(&aes.block, give_up_after_the_job, NULL);
    EXPECT(aes_ring_submit(&aes, &job), 0);
    EXPECT(aes_ring_collect(&aes), ACCEL_ERROR_ABORTED);
    EXPECT(aes_ring_queued(&aes), 0);
}

// Gives both error codes, the cipher's in the high byte.
static int run_pipeline(AesJob cipher, Sha2Descriptor mac) {
    const bool decrypts = (cipher.command & AES_DECRYPT) != 0;
    if (decrypts) {
        mac.command |= SHA2_CHECK;
        cipher.after = &sha2_ring_next(&sha2)->status;
        sha2_ring_submit(&sha2, &mac);
    } else {
        mac.after = &aes_ring_next(&aes)->status;
    }
    aes_ring_submit(&aes, &cipher);
    if (!decrypts) sha2_ring_submit(&sha2, &mac);
    const int cipher_error = aes_ring_collect(&aes);
    return cipher_error << 8 | sha2_ring_collect(&sha2);
}

static void check_pipeline(void) {
    static Sha2HmacKey mac_key;
    static alignas(4) uint8_t question[] = "what do ya want for nothing?";  // RFC 4231, case 2.
    Sha2Descriptor mac = {.command = SHA2_MODE_SHA256 | SHA2_RESULT_BYTES(16),
                          .key = &mac_key,
                          .bytes = sizeof question - 1,
                          .data = question,
                          .result = text + TEXT_BYTES};
    EXPECT(sha2_ring_open(&sha2, sha2_ring, DEPTH), 0);
    EXPECT(sha2_set_hmac_key(&sha2, &mac_key, SHA2_MODE_SHA256, "Jefe", 4), 0);
    CHECK(sha2_ring_submit(&sha2, &mac) == 0 && sha2_ring_collect(&sha2) == 0);
    CHECK(memcmp(mac.result, "\x5b\xdc\xc1\x46\xbf\x60\x75\x4e\x6a\x04\x24\x26", 12) == 0);

    AesJob cipher = in_place(AES_MODE_CBC, 0, TEXT_BYTES);
    mac.data = text;
    mac.bytes = TEXT_BYTES;
    aes_cbc_encrypt(&round_keys, cipher.iv, expected, TEXT_BYTES);
    EXPECT(run_pipeline(cipher, mac), 0);
    cipher.command |= AES_DECRYPT;
    mac.result[0] ^= 1;
    EXPECT(run_pipeline(cipher, mac), ACCEL_RING_ERROR_SKIPPED << 8 | SHA2_ERROR_MAC);
    CHECK(memcmp(text, expected, TEXT_BYTES) == 0);
    mac.result[0] ^= 1;
    EXPECT(run_pipeline(cipher, mac), 0);
    CHECK(memcmp(text, plain, TEXT_BYTES) == 0);
}

int main(void) {
    for (size_t i = 0; i < sizeof plain; ++i) plain[i] = (uint8_t)(7 * i + 1);
    aes_set_encrypt_key(&round_keys, key.bytes, 16);
    EXPECT(aes_open(&aes, SOC_AES_BASE), 0);
    EXPECT(sha2_open(&sha2, SOC_SHA2_BASE), 0);
    EXPECT(dma_open(&dma, SOC_DMA_BASE), 0);
    EXPECT(aes_ring_open(&aes, aes_ring, DEPTH), 0);
    for (int path = 0; path < PATHS; ++path) {
        check_refusals(path);
        check_counter_mode(path, 0, 0);
        check_counter_mode(path, 1, 35);
        check_counter_mode(path, 4, 66);
        check_counter_mode(path, 0, TEXT_BYTES - 1);
        check_gcm(path);
    }
    check_messages();
    check_abort();
    check_late_time_out();
    accel_sleep_while_waiting(&aes.block, SOC_IRQ_AES);
    accel_sleep_while_waiting(&sha2.block, SOC_IRQ_SHA2);
    check_pipeline();
    return end_checks();
}
