// Runs programs as a user does: in a folder of their own, with their output captured.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cryptovp::test {

using Words = std::vector<std::string>;

struct Finished {
    int status = 0;  // 128 + the signal, if one ended it.
    std::string out;
    std::string err;
};

// A temporary folder, removed at the end.
class Folder {
public:
    Folder();
    ~Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::string operator/(const std::string& name) const { return (path_ / name).string(); }

    // Makes the folders on the way, and returns the file's whole path.
    std::string write(const std::string& name, const std::string& contents) const;
    std::string read(const std::string& name) const;
    bool has(const std::string& name) const;
    Words names() const;  // Sorted, hidden ones included.

    // Both run with this as the working directory, and wait.
    Finished run(const Words& command, const std::string& input = "") const;
    Finished cryptovp(Words arguments, const std::string& input = "") const;

private:
    std::filesystem::path path_;
};

// A program that runs while the test goes on. It is killed if it is not waited for.
class Process {
public:
    Process(const Folder& folder, const Words& command, const std::string& input = "");
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    // Returns all that it has printed, once that holds `text`. Throws if it never does.
    std::string await(const std::string& text);
    void signal(int number) const;
    Finished wait();

private:
    Folder streams_;
    int id_ = 0;
};

std::string cryptovp_path();
// The ELF file built from tests/firmware/**/<name>.c or .S.
std::string test_firmware(const std::string& name);

}  // namespace cryptovp::test
