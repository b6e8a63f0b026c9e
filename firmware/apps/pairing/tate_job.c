// `tate`: the Tate pairing on Edwards curves, on the `edwards` block.
#include "apps/pairing/jobs.h"
#include "lib/pairing/tate.h"
#include "lib/words/blocks.h"
#include "runtime/host.h"
#include "runtime/soc.h"

#define DMA_CHANNEL 0

static TateContext* open_context(Job* job) {
    static dma_t dma;
    static edwards_t edwards;
    static TateContext context;
    static bool is_open;
    if (is_open) return &context;
    if (!job_needs_block(job, "edwards")) return NULL;
    int error = dma_open(&dma, SOC_DMA_BASE);
    if (error == 0) error = edwards_open(&edwards, SOC_EDWARDS_BASE, &dma, DMA_CHANNEL);
    if (error == 0) error = tate_init(&context, &edwards);
    if (error != 0) {
        job_fail(job, "edwards: %s", accel_error_name(error));
        return NULL;
    }
    accel_sleep_while_waiting(&edwards.block, SOC_IRQ_EDWARDS);
    is_open = true;
    return &context;
}

// Reads numbers as wide as any level's, so that a point of another level is named as such.
static void read_point(Job* job, const TateContext* context, const char* name, size_t items,
                       EdwardsPoint* point) {
    *point = (EdwardsPoint){.z = {1}};
    EdwardsNumber numbers[3];
    if (!job_integers(job, name, (uint32_t*)numbers, EDWARDS_MAX_PIECES, items)) return;
    uint32_t* const places[] = {point->x, point->y, point->z};
    for (size_t i = 0; i < items; ++i) {
        if (!mp_resize(places[i], context->edwards->pieces, numbers[i], EDWARDS_MAX_PIECES)) {
            job_fail(job, "%s is too wide for edwards.level=%u", name, context->edwards->level);
        }
    }
}

static bool check_point(Job* job, const TateContext* context, const char* name,
                        const EdwardsPoint* point, bool is_trusted) {
    const int error = tate_check_point(context, point, is_trusted);
    return error == 0 || job_fail(job, "%s %s (edwards.level=%u)", name, tate_error_text(error),
                                  context->edwards->level);
}

void run_tate(Job* job) {
    TateContext* context = open_context(job);
    if (context == NULL) return;
    EdwardsPoint p;
    EdwardsPoint q;
    read_point(job, context, "P", job_list_length(job, "P") > 2 ? 3 : 2, &p);
    read_point(job, context, "Q", 2, &q);
    const bool is_trusted = job_flag(job, "trusted");
    if (job_failed(job)) return;

    EdwardsNumber re;
    EdwardsNumber im;
    const ProfileRegion region = profile_begin("tate");
    if (check_point(job, context, "P", &p, is_trusted) &&
        check_point(job, context, "Q", &q, is_trusted)) {
        const int error = tate_pair(context, &p, &q, re, im);
        if (error != 0) job_fail(job, "edwards %s", tate_error_text(error));
    }
    profile_end(region);
    if (job_failed(job)) return;
    job_print_integers(job, "result", re, context->edwards->pieces, 1, 1);
    job_print_integers(job, NULL, im, context->edwards->pieces, 1, 1);
}
