#include "firmware/lib/gateway/ipsec_workload.h"

int main(int argc, char** argv) {
    return ipsec_workload_main(argc, argv, NULL);
}
