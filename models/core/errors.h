// The two ways in which a run can fail outside the firmware.
#pragma once

#include <stdexcept>

namespace cryptovp {

// Bad usage, setting or file: exit status 125. The message is one line that names the cause.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// The simulated system cannot go on: exit status 126. The message says where and why.
class SystemStuck : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace cryptovp
