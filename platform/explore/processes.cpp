#include "platform/explore/processes.h"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <map>
#include <system_error>

#include "platform/host/messages.h"

namespace cryptovp::explore {
namespace {

constexpr int failed_status = 125;
constexpr int signal_status = 128;

volatile std::sig_atomic_t was_interrupted = 0;

void note_interrupt(int /*signal*/) {
    was_interrupted = 1;
}

// Without SA_RESTART, a signal also ends the wait that is under way.
void handle_interrupts(void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

[[noreturn]] void be_child(pid_t parent, const std::function<void()>& work) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(failed_status);
    handle_interrupts(SIG_DFL);
    int status = 0;
    try {
        work();
    } catch (const std::exception& failure) {
        print_error(failure.what());
        status = failed_status;
    }
    std::fflush(nullptr);
    _exit(status);
}

class Children {
public:
    Children() = default;
    Children(const Children&) = delete;
    Children& operator=(const Children&) = delete;
    ~Children() {
        for (const auto& [process, index] : running_) kill(process, SIGKILL);
        for (const auto& [process, index] : running_) waitpid(process, nullptr, 0);
    }

    std::size_t size() const { return running_.size(); }

    void start(std::size_t index, const std::function<void(std::size_t)>& work) {
        std::fflush(nullptr);
        const pid_t parent = getpid();
        const pid_t child = fork();
        if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot fork");
        if (child == 0) be_child(parent, [&] { work(index); });
        running_[child] = index;
    }

    void wait_for_one(const std::function<void(std::size_t, int)>& done) {
        InterruptGuard::throw_if_interrupted();
        int status = 0;
        const pid_t child = waitpid(-1, &status, 0);
        if (child < 0 && errno != EINTR) {
            throw std::system_error(errno, std::generic_category(), "cannot wait for a process");
        }
        const auto ended = running_.extract(child);
        InterruptGuard::throw_if_interrupted();
        if (ended.empty()) return;
        done(ended.mapped(),
             WIFEXITED(status) ? WEXITSTATUS(status) : signal_status + WTERMSIG(status));
    }

private:
    std::map<pid_t, std::size_t> running_;
};

}  // namespace

InterruptGuard::InterruptGuard() {
    handle_interrupts(note_interrupt);
}

InterruptGuard::~InterruptGuard() {
    handle_interrupts(SIG_DFL);
}

void InterruptGuard::throw_if_interrupted() {
    if (was_interrupted != 0) throw Interrupted();
}

unsigned core_count() {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
    return static_cast<unsigned>(std::max(1, CPU_COUNT(&cores)));
}

void for_each_in_process(std::size_t count, unsigned jobs,
                         const std::function<void(std::size_t)>& work,
                         const std::function<void(std::size_t, int)>& done) {
    Children children;
    for (std::size_t next = 0; next < count || children.size() != 0;) {
        if (next < count && children.size() < jobs) {
            children.start(next++, work);
        } else {
            children.wait_for_one(done);
        }
    }
}

}  // namespace cryptovp::explore
