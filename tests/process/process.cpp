#include "tests/process/process.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <thread>
#include <utility>

#include "tests/support/support.h"

namespace cryptovp::test {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void become(const Words& command, const Folder& folder, const Folder& streams) {
    ::dup2(::open((streams / "in").c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    ::dup2(::open((streams / "out").c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    ::dup2(::open((streams / "err").c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    ::setenv("CRYPTOVP_CACHE", build_path("tests/cache").c_str(), 0);
    std::vector<char*> arguments;
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    if (::chdir(folder.path().c_str()) == 0) ::execvp(arguments[0], arguments.data());
    ::perror(arguments[0]);
    ::_exit(127);
}

}  // namespace

Folder::Folder() {
    std::string name = (fs::temp_directory_path() / "cryptovp-test-XXXXXX").string();
    if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    path_ = fs::canonical(name);
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string Folder::write(const std::string& name, const std::string& contents) const {
    fs::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << contents;
    return *this / name;
}

std::string Folder::read(const std::string& name) const {
    return read_file(*this / name);
}

bool Folder::has(const std::string& name) const {
    return fs::exists(path_ / name);
}

Words Folder::names() const {
    Words names;
    for (const auto& entry : fs::directory_iterator(path_))
        names.push_back(entry.path().filename());
    std::sort(names.begin(), names.end());
    return names;
}

Finished Folder::run(const Words& command, const std::string& input) const {
    return Process(*this, command, input).wait();
}

Finished Folder::cryptovp(Words arguments, const std::string& input) const {
    arguments.insert(arguments.begin(), cryptovp_path());
    return run(arguments, input);
}

Process::Process(const Folder& folder, const Words& command, const std::string& input) {
    streams_.write("in", input);
    streams_.write("out", "");
    streams_.write("err", "");
    id_ = ::fork();
    if (id_ < 0) throw std::runtime_error("cannot start " + command.at(0));
    if (id_ == 0) become(command, folder, streams_);
}

Process::~Process() {
    if (id_ == 0) return;
    signal(SIGKILL);
    ::waitpid(id_, nullptr, 0);
}

std::string Process::await(const std::string& text) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 120s;
    for (;;) {
        siginfo_t state{};
        ::waitid(P_PID, static_cast<id_t>(id_), &state, WEXITED | WNOHANG | WNOWAIT);
        std::string printed = streams_.read("out") + streams_.read("err");
        if (printed.find(text) != std::string::npos) return printed;
        if (state.si_pid != 0 || std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error(printed.insert(0, "'" + text + "' never came, only: "));
        }
        std::this_thread::sleep_for(10ms);
    }
}

void Process::signal(int number) const {
    if (id_ != 0) ::kill(id_, number);
}

Finished Process::wait() {
    int state = 0;
    ::waitpid(std::exchange(id_, 0), &state, 0);
    const int status = WIFEXITED(state) ? WEXITSTATUS(state) : 128 + WTERMSIG(state);
    return {status, streams_.read("out"), streams_.read("err")};
}

std::string cryptovp_path() {
    return build_path("bin/cryptovp");
}

std::string test_firmware(const std::string& name) {
    return build_path("tests/firmware/" + name + ".elf");
}

}  // namespace cryptovp::test
