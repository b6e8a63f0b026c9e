// Takes the accelerators' drivers through one and the same life. With a word, it expects every
// block to be disabled instead.
#include "check.h"
#include "drivers/aes.h"
#include "drivers/ecc.h"
#include "drivers/edwards.h"
#include "drivers/groupsig.h"
#include "drivers/hydra.h"
#include "drivers/ipsec.h"
#include "drivers/net.h"
#include "drivers/sha2.h"
#include "lib/signature/elgamal_curve.h"
#include "runtime/interrupts.h"
#include "runtime/soc.h"

// `reload` makes the block ready for the job after an abort or a wipe.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define DEFINE_LIFE(name, Handle, Job)                                                           \
    static void give_up_on_##name(void* handle) {                                                \
        name##_abort(handle);                                                                    \
    }                                                                                            \
    static void live_##name(void* any, const void* any_job, unsigned irq, int (*reload)(void)) { \
        Handle* handle = any;                                                                    \
        const Job* job = any_job;                                                                \
        EXPECT(name##_finish(handle), ACCEL_ERROR_ABORTED);                                      \
        EXPECT(reload(), 0);                                                                     \
        EXPECT(name##_start(handle, job), 0);                                                    \
        CHECK(!name##_poll(handle));                                                             \
        EXPECT(name##_start(handle, job), ACCEL_ERROR_BUSY);                                     \
        accel_set_wait_hook(&handle->block, give_up_on_##name, handle);                          \
        EXPECT(name##_finish(handle), ACCEL_ERROR_ABORTED);                                      \
        name##_wipe(handle);                                                                     \
        accel_sleep_while_waiting(&handle->block, irq);                                          \
        EXPECT(reload(), 0);                                                                     \
        EXPECT(name##_run(handle, job), 0);                                                      \
        CHECK(name##_poll(handle));                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_LIFE(aes, Aes, AesJob)
DEFINE_LIFE(sha2, Sha2, Sha2Job)
DEFINE_LIFE(ipsec, Ipsec, IpsecJob)
DEFINE_LIFE(hydra, Hydra, HydraJob)
DEFINE_LIFE(edwards, Edwards, EdwardsJob)
DEFINE_LIFE(ecc, Ecc, EccJob)
DEFINE_LIFE(elgamal, Elgamal, ElgamalJob)

static Dma dma;
static Aes aes;
static Sha2 sha2;
static Ipsec ipsec;
static Hydra hydra;
static Edwards edwards;
static Ecc ecc;
static Elgamal elgamal;
static uint32_t input[512];
static uint32_t output[512];

static int load_nothing(void) {
    return 0;
}

static int load_edwards(void) {
    Program program;
    const int error = programs_find(EDWARDS_TATE_PROGRAM, &program);
    return error != 0 ? error : edwards_load(&edwards, &program);
}

static int load_ecc(void) {
    return ecc_load(&ecc, ECC_P256);
}

static int load_elgamal(void) {
    return elgamal_load(&elgamal, &elgamal_curve);
}

static void open_all(int wanted) {
    Net net;
    NetDescriptor rings[2];
    Groupsig groupsig;
    GroupsigDescriptor slot;
    EXPECT(dma_open(&dma, SOC_DMA_BASE), wanted);
    EXPECT(net_open(&net, SOC_NET_BASE, &rings[0], &rings[1], 1), wanted);
    EXPECT(aes_open(&aes, SOC_AES_BASE), wanted);
    EXPECT(sha2_open(&sha2, SOC_SHA2_BASE), wanted);
    EXPECT(ipsec_open(&ipsec, SOC_IPSEC_BASE), wanted);
    EXPECT(hydra_open(&hydra, SOC_HYDRA_BASE), wanted);
    EXPECT(edwards_open(&edwards, SOC_EDWARDS_BASE, &dma, 0), wanted);
    EXPECT(groupsig_open(&groupsig, SOC_GROUPSIG_BASE, &slot, 1), wanted);
    EXPECT(ecc_open(&ecc, SOC_ECC_BASE), wanted);
    EXPECT(elgamal_open(&elgamal, SOC_ELGAMAL_BASE), wanted);
}

// While `dma` moves the data, the driver waits through the hook of `dma`.
static void give_up_with_aes(void* unused) {
    (void)unused;
    if (aes.block.wait == give_up_on_aes) aes_abort(&aes);
}

static void check_ciphers_and_hashes(void) {
    static const AesSecret key;
    const AesJob ctr = {AES_MODE_CTR | AES_KEY_BYTES(16), .key = &key, .bytes = sizeof input,
                        .source = (void*)input, .destination = (void*)output};
    EXPECT(aes_set_dma(&aes, &dma, 2, 3), 0);
    dma_set_wait_hook(&dma, give_up_with_aes, NULL);
    live_aes(&aes, &ctr, SOC_IRQ_AES, load_nothing);
    dma_set_wait_hook(&dma, NULL, NULL);

    const Sha2Job sha512 = {SHA2_MODE_SHA512, .data = input, .bytes = 256, .is_last = true};
    live_sha2(&sha2, &sha512, SOC_IRQ_SHA2, load_nothing);
    EXPECT(sha2_feed(&sha2, input, sizeof input), ACCEL_ERROR_FIFO);

    const IpsecJob hmac = {IPSEC_CORE_512 | IPSEC_HMAC_KEYED, .length = 512, .data = (void*)input};
    live_ipsec(&ipsec, &hmac, SOC_IRQ_IPSEC, load_nothing);
}

static void check_coprocessors(void) {
    HydraJob curve_check = {
        .inputs = (const HydraElement*)input,
        .input_count = 4,
        .outputs = (HydraElement*)output,
        .output_count = 4,
    };
    EXPECT(programs_find("hydra/bn256/check-g2", &curve_check.program), 0);
    live_hydra(&hydra, &curve_check, SOC_IRQ_HYDRA, load_nothing);

    const EdwardsJob tate = {input, 6, output, 4};
    EXPECT(edwards_start(&edwards, &tate), ACCEL_ERROR_NO_PROGRAM);
    live_edwards(&edwards, &tate, SOC_IRQ_EDWARDS, load_edwards);

    const EccNumber* d = &(EccNumber){{1}};
    live_ecc(&ecc, &(EccJob){ECC_IMAGE_KEYGEN, &d, 1, {NULL, NULL}}, SOC_IRQ_ECC, load_ecc);

    ElgamalPair point;
    const ElgamalNumber v = {{5}};
    const ElgamalJob multiply = {ELGAMAL_OPERATION_MULTIPLY, .scalar = &v, .result = &point};
    live_elgamal(&elgamal, &multiply, SOC_IRQ_ELGAMAL, load_elgamal);
}

static volatile unsigned interrupts;

void ELGAMAL_IRQHandler(void) {
    accel_clear_interrupt(&elgamal.block);
    ++interrupts;
}

static void wait_for_handler(void* unused) {
    (void)unused;
    while (interrupts == 0) {
    }
}

// As under an RTOS.
static void check_a_hook_that_waits_for_a_handler(void) {
    accel_set_wait_hook(&elgamal.block, wait_for_handler, NULL);
    nvic_clear_pending(SOC_IRQ_ELGAMAL);
    nvic_enable(SOC_IRQ_ELGAMAL);
    EXPECT(load_elgamal(), 0);
    EXPECT(interrupts, 1);
}

static void give_up_on_channel(void* unused) {
    (void)unused;
    dma_abort(&dma, 0);
}

int main(int argc, char** argv) {
    (void)argv;
    open_all(argc > 1 ? ACCEL_ERROR_DISABLED : 0);
    if (argc > 1) return end_checks();
    check_ciphers_and_hashes();
    check_coprocessors();
    check_a_hook_that_waits_for_a_handler();
    dma_set_wait_hook(&dma, give_up_on_channel, NULL);
    EXPECT(dma_copy(&dma, 0, output, input, sizeof input), ACCEL_ERROR_ABORTED);
    return end_checks();
}
