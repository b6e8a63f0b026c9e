// Hashes and small files, for results that are kept between commands.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cryptovp::explore {

// SHA-256 in hex. Lists that differ only in where their items end hash differently.
std::string hash_of(const std::vector<std::string>& items);

// SHA-256 in hex, "absent", or "unknown" for a pipe, a device or an unreadable file.
std::string hash_of_file(const std::filesystem::path& path);

std::optional<std::string> read_if_present(const std::filesystem::path& path);

// The file appears whole or not at all.
void write_whole(const std::filesystem::path& path, std::string_view contents);

// A new folder that is removed with all that it holds.
class ScratchFolder {
public:
    explicit ScratchFolder(
        const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace cryptovp::explore
