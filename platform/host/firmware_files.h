#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "platform/host/console.h"
#include "platform/host/file_limits.h"
#include "platform/host/output_file.h"
#include "platform/host/run_files.h"

namespace cryptovp {

// A call that failed in a way that firmware is told about, with the workstation's errno.
struct CallError {
    int error;
};

// The files that firmware has open. Handles 0, 1 and 2 are the console from the start, as picolibc
// expects. A file that firmware creates appears under its name when it is closed.
//
// Functions throw CallError. They throw std::runtime_error when the run cannot go on: an output
// would replace an input, or cannot be written.
class FirmwareFiles {
public:
    FirmwareFiles(Console& console, FileLimits limits, RunFiles& run_files);

    // `mode` is semihosting's: 0 to 11 for r, rb, r+, r+b, w ... a+b.
    std::uint32_t open(const std::string& name, std::uint32_t mode);
    void close(std::uint32_t handle);
    std::string read(std::uint32_t handle, std::size_t size);
    void write(std::uint32_t handle, std::string_view bytes);
    void seek(std::uint32_t handle, std::uint32_t position);
    std::uint32_t length(std::uint32_t handle);
    bool is_console(std::uint32_t handle);
    void remove(const std::string& name);
    void rename(const std::string& from, const std::string& to);

    // Completes the files that firmware has left open.
    void close_all();

    // For dry runs: files that firmware writes go to this folder, under their file names.
    void divert_outputs(std::filesystem::path folder) { diversion_ = std::move(folder); }

private:
    enum class Kind { input, output, errors, constant, file };

    struct Handle {
        Kind kind = Kind::file;
        std::string name;
        Descriptor existing;
        std::unique_ptr<OutputFile> created;
        std::string_view constant;
        std::size_t position = 0;  // In `constant`.

        int descriptor() const { return created ? created->descriptor() : existing.get(); }
    };

    Handle& find(std::uint32_t handle);
    Handle open_handle(const std::string& name, std::uint32_t mode);
    Descriptor open_for_reading(const std::string& name);
    Descriptor open_for_update(const std::string& name, int flags);
    std::unique_ptr<OutputFile> create(const std::string& name);
    std::filesystem::path entry_to_change(const std::string& name);
    std::filesystem::path diverted(const std::string& name, bool keeps_contents) const;
    [[noreturn]] void refuse(const std::string& name);

    Console& console_;
    FileLimits limits_;
    RunFiles& run_files_;
    RunFiles files_of_command_;
    std::map<std::uint32_t, Handle> handles_;
    std::set<std::filesystem::path> written_;
    std::set<std::string> refused_;
    std::filesystem::path diversion_;
};

}  // namespace cryptovp
