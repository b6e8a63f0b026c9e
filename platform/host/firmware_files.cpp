#include "platform/host/firmware_files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "platform/support/file_error.h"
#include "platform/support/messages.h"
#include "platform/support/output_file.h"
#include "runtime/host_calls.h"

namespace cryptovp {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t most_open_files = 256;
constexpr std::size_t most_refusals_shown = 10;
constexpr std::uint32_t first_file_handle = 3;

// The magic number, then SH_EXT_EXIT_EXTENDED and SH_EXT_STDOUT_STDERR.
constexpr std::string_view features = "SHFB\x03";

// By half of semihosting's mode: r, r+, w, w+, a and a+. The last writes where it was sent, as on
// QEMU 7.2: picolibc asks for it to get C's "r+", and C libraries seek to the end for C's "a+".
constexpr std::array<int, 6> open_flags{O_RDONLY,
                                        O_RDWR,
                                        O_WRONLY | O_CREAT | O_TRUNC,
                                        O_RDWR | O_CREAT | O_TRUNC,
                                        O_WRONLY | O_CREAT | O_APPEND,
                                        O_RDWR | O_CREAT};

template <typename Result>
Result checked(Result result) {
    if (result < 0) throw CallError{errno};
    return result;
}

}  // namespace

FirmwareFiles::FirmwareFiles(Console& console, FileLimits& limits, const RunFiles& run_files,
                             Overlay overlay)
    : console_(console), limits_(limits), run_files_(run_files), overlay_(std::move(overlay)) {
    handles_[0].kind = Kind::input;
    handles_[1].kind = Kind::output;
    handles_[2].kind = Kind::errors;
}

FirmwareFiles::Handle& FirmwareFiles::find(std::uint32_t handle) {
    const auto found = handles_.find(handle);
    if (found == handles_.end()) throw CallError{EBADF};
    return found->second;
}

void FirmwareFiles::refuse(const std::string& name) {
    if (refused_.size() < most_refusals_shown && refused_.insert(name).second) {
        print_warning(
            fmt::format("the firmware may not touch {}, which is outside the working "
                        "directory; --allow DIR permits a folder",
                        name));
    }
    throw CallError{EACCES};
}

fs::path FirmwareFiles::path_to_read(const std::string& name) {
    if (!limits_.may_read(name)) refuse(name);
    if (std::error_code ignored; fs::is_directory(name, ignored)) throw CallError{EISDIR};
    if (!overlay_.has(name)) run_files_.check_input(name, "the firmware reads it");
    return overlay_.path_to_read(name);
}

fs::path FirmwareFiles::path_to_write(const std::string& name, bool truncates) {
    if (!limits_.may_change(name)) refuse(name);
    // Of two arguments that name one file, one is for reading it, perhaps only later.
    if (const auto arguments = limits_.arguments_naming(name); truncates && arguments.size() > 1) {
        throw replaces_input(name, "the firmware's output",
                             fmt::format("{} name it", fmt::join(arguments, " and ")));
    }
    run_files_.check_output(name, "the firmware's output");
    if (!truncates && run_files_.on_input) run_files_.on_input(name);
    if (run_files_.on_change) run_files_.on_change(name);
    fs::path path = overlay_.path_to_change(name, !truncates);
    run_files_.check_output(path, "the firmware's output");
    return path;
}

// Only plain files can be removed or renamed: moving a link or a folder could change what other
// names stand for.
fs::path FirmwareFiles::path_to_move(const std::string& name) {
    if (!limits_.may_change(name)) refuse(name);
    std::error_code ignored;
    const fs::file_status status = fs::symlink_status(name, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status)) throw CallError{EPERM};
    if (run_files_.has(name)) throw CallError{EACCES};
    return path_to_write(name, false);
}

FirmwareFiles::Handle FirmwareFiles::open_handle(const std::string& name, std::uint32_t mode) {
    const int flags = open_flags.at(mode / 2);
    if (name == ":tt") return {static_cast<Kind>(mode / 4), name, Descriptor()};
    if (name == ":semihosting-features" || name == HOST_PROBE_NAME) {
        if (flags != O_RDONLY) throw CallError{EACCES};
        return {Kind::features, name, Descriptor()};
    }
    if (const int stream = standard_stream_at(name); stream >= 0 && (flags & O_CREAT) != 0) {
        return {stream == STDOUT_FILENO ? Kind::output : Kind::errors, name, Descriptor()};
    }
    const fs::path path =
        flags == O_RDONLY ? path_to_read(name) : path_to_write(name, (flags & O_TRUNC) != 0);
    return {Kind::file, name, Descriptor(checked(::open(path.c_str(), flags | O_CLOEXEC, 0666)))};
}

std::uint32_t FirmwareFiles::open(const std::string& name, std::uint32_t mode) {
    if (mode > 11) throw CallError{EINVAL};
    if (name.empty()) throw CallError{ENOENT};
    if (handles_.size() >= most_open_files) throw CallError{EMFILE};
    std::uint32_t number = first_file_handle;
    while (handles_.count(number) != 0) ++number;
    handles_.emplace(number, open_handle(name, mode));
    return number;
}

void FirmwareFiles::close(std::uint32_t handle) {
    Handle& file = find(handle);
    // Network file systems report a full disk only here.
    if (file.descriptor.is_open() && ::close(file.descriptor.release()) != 0) {
        throw cannot_write(file.name, errno);
    }
    if (handle >= first_file_handle) handles_.erase(handle);
}

std::string FirmwareFiles::read(std::uint32_t handle, std::size_t size) {
    Handle& file = find(handle);
    if (file.kind == Kind::input) return console_.read(size);
    if (file.kind == Kind::features) {
        const std::string_view bytes = features.substr(file.position, size);
        file.position += bytes.size();
        return std::string(bytes);
    }
    // A pipe fills the request too, so that cycle counts do not depend on its writer's pace.
    std::string bytes(size, '\0');
    std::size_t filled = 0;
    for (ssize_t count = 1; count > 0 && filled < size;) {
        count = checked(::read(file.descriptor.get(), &bytes[filled], size - filled));
        filled += static_cast<std::size_t>(count);
    }
    bytes.resize(filled);
    limits_.note_read(file.name, bytes);
    return bytes;
}

void FirmwareFiles::write(std::uint32_t handle, std::string_view bytes) {
    const Handle& file = find(handle);
    if (file.kind == Kind::output) return console_.write(bytes);
    if (file.kind == Kind::errors) return console_.write_error(bytes);
    const int error = write_all(file.descriptor.get(), bytes);
    if (error == EBADF) throw CallError{error};
    if (error != 0) throw cannot_write(file.name, error);
}

void FirmwareFiles::seek(std::uint32_t handle, std::uint32_t position) {
    Handle& file = find(handle);
    if (is_console(handle)) throw CallError{ESPIPE};
    if (file.kind == Kind::features) {
        file.position = std::min<std::size_t>(position, features.size());
    } else {
        checked(::lseek(file.descriptor.get(), position, SEEK_SET));
    }
}

std::uint32_t FirmwareFiles::length(std::uint32_t handle) {
    const Handle& file = find(handle);
    if (file.kind != Kind::file) return file.kind == Kind::features ? features.size() : 0;
    struct stat status {};
    checked(::fstat(file.descriptor.get(), &status));
    if (status.st_size > INT32_MAX) throw CallError{EFBIG};
    return static_cast<std::uint32_t>(status.st_size);
}

bool FirmwareFiles::is_console(std::uint32_t handle) {
    const Kind kind = find(handle).kind;
    return kind != Kind::file && kind != Kind::features;
}

void FirmwareFiles::remove(const std::string& name) {
    checked(::unlink(path_to_move(name).c_str()));
}

void FirmwareFiles::rename(const std::string& from, const std::string& to) {
    const fs::path source = path_to_move(from);
    checked(std::rename(source.c_str(), path_to_move(to).c_str()));
}

}  // namespace cryptovp
