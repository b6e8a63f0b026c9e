#include <boost/algorithm/string/case_conv.hpp>

#include "platform/cli/commands.h"
#include "platform/reproduce/reproduce.h"

namespace cryptovp {

int reproduce_command(const Arguments& arguments) {
    CommandLine line(
        "reproduce", "[DESIGN...] [options]",
        "Runs each published experiment, and prints the publication's figure, ours and the ratio.\n"
        "The designs are ecc, edwards, elgamal, groupsig, hydra and ipsec. The status is 1 if an\n"
        "experiment could not be run.");
    line.operands(0, SIZE_MAX);
    line.flag("no-synthesis", "Leave out the tables that need Yosys, which take minutes at first");
    if (!line.parse(arguments)) return 0;
    Arguments designs = line.operands();
    for (std::string& design : designs) boost::to_lower(design);
    return reproduce::print_comparisons(designs, !line.has("no-synthesis")) ? 0 : 1;
}

}  // namespace cryptovp
