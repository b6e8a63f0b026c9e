// Verilator's runtime, made to end a run with a message where it would abort the process.
#define VL_USER_FATAL
#define VL_USER_FINISH
#define VL_USER_STOP

// NOLINTBEGIN(bugprone-suspicious-include): one file compiles faster than three.
#include <verilated.cpp>
#include <verilated_fst_c.cpp>
#include <verilated_threads.cpp>
// NOLINTEND(bugprone-suspicious-include)

#include "models/core/errors.h"

void vl_fatal(const char* filename, int linenum, const char* /*hier*/, const char* msg) {
    throw cryptovp::SystemStuck(std::string("the RTL stopped at ") + filename + ":" +
                                std::to_string(linenum) + ": " + msg);
}

void vl_stop(const char* filename, int linenum, const char* hier) {
    vl_fatal(filename, linenum, hier, "$stop or a failed assertion");
}

void vl_finish(const char* filename, int linenum, const char* hier) {
    vl_fatal(filename, linenum, hier, "$finish");
}
