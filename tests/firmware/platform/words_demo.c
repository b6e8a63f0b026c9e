// A small workload, which tests run on the simulator to see words, files and regions arrive.
#include <string.h>

#include "lib/words/workload.h"
#include "runtime/host.h"

static void run_echo(Job* job) {
    const char* text = job_text(job, "text");
    if (text != NULL) job_print_bytes(job, "text", (const uint8_t*)text, strlen(text));
}

static void run_sum(Job* job) {
    JobBytes message;
    if (!job_data(job, "message", &message)) return;
    const ProfileRegion region = profile_begin("sum");
    uint32_t sum = 0;
    for (size_t i = 0; i < message.size; ++i) sum += message.data[i];
    profile_end(region);
    job_print_count(job, "bytes", message.size);
    job_print_count(job, "sum", sum);
}

static void run_host(Job* job) {
    char topology[16] = "";
    host_setting("bus.topology", topology, sizeof topology);
    job_print_count(job, "seed", host_seed());
    job_print_text(job, "topology", topology);
}

int main(int argc, char** argv) {
    static const Operation operations[] = {
        {"echo", "text", "Prints the text in hex.", run_echo},
        {"sum", "message", "Adds the message's bytes.", run_sum},
        {"host", "", "Prints the seed and a setting.", run_host},
        {0},
    };
    static const Workload workload = {
        .name = "words_demo", .operations = operations, .example = "sum message=010203"};
    return workload_main(&workload, argc, argv);
}
