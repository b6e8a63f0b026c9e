#include "tests/process/process.h"
#include "tests/support/catch.h"

using namespace cryptovp::test;

TEST_CASE("the ipsec and dma drivers pass their checks on models and on RTL") {
    Words arguments{"run", test_firmware("ipsec_drivers"), "--quiet", "--max-cycles", "1e8"};
    const std::string rtl = GENERATE("", "ipsec", "dma", "ipsec,dma");
    if (!rtl.empty()) arguments.insert(arguments.end(), {"--rtl", rtl});
    const Finished run = Folder().cryptovp(arguments);
    CAPTURE(rtl, run.err);
    CHECK(run.out == "checks=103\n");
    CHECK(run.status == 0);
}
