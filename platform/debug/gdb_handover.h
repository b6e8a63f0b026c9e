#pragma once

#include <string>
#include <vector>

namespace cryptovp::gdb {

// A connection to GDB that stays open while the program starts afresh, for GDB's `run`.
struct Handover {
    int listener = -1;  // Descriptors, which survive an exec.
    int socket = -1;
    bool acknowledges = true;
    std::vector<std::string> arguments;  // Those that followed `run`.
};

}  // namespace cryptovp::gdb
