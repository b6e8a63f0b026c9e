// Work in other processes. None of them outlives the one that started it.
#pragma once

#include <csignal>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace cryptovp::explore {

class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error("interrupted") {}
};

// While one lives, Ctrl-C and SIGTERM end no process: waits throw Interrupted instead.
class InterruptGuard {
public:
    InterruptGuard();
    ~InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;

    static void throw_if_interrupted();
};

// The cores that this process may use.
unsigned core_count();

// Calls `work(i)` for each i below `count`, each in a process of its own and `jobs` at a time.
// `done(i, status)` runs in this process. The status is 0, 125 after an exception, whose message
// went to standard error, or 128 plus the number of a signal.
void for_each_in_process(std::size_t count, unsigned jobs,
                         const std::function<void(std::size_t)>& work,
                         const std::function<void(std::size_t, int)>& done);

// A program from another project.
class Tool {
public:
    struct Result {
        int status = 0;
        std::string output;  // Both of its streams.
    };

    // Throws UsageError, which names the Debian package, if it is not on the PATH.
    Tool(std::string name, const std::string& package);

    static Tool this_program();

    // No shell is involved.
    Result run(const std::vector<std::string>& arguments,
               const std::filesystem::path& folder = ".") const;
    // Gives the output. Throws with the tool's own complaint if it fails.
    std::string check(const std::vector<std::string>& arguments,
                      const std::filesystem::path& folder = ".") const;

private:
    Tool() = default;

    std::string name_;
    std::filesystem::path path_;
};

// The first line that speaks of an error, or else the last line.
std::string complaint_in(const std::string& output);

}  // namespace cryptovp::explore
