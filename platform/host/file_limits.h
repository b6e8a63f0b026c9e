#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cryptovp {

// Which of the workstation's files firmware may touch: those beneath the working directory or an
// allowed folder, and those named in its arguments. Links and `..` are resolved first.
class FileLimits {
public:
    // Throws std::runtime_error if a folder does not exist.
    FileLimits(const std::vector<std::filesystem::path>& folders,
               const std::vector<std::string>& arguments);

    bool may_change(const std::filesystem::path& path) const;

    // Also true for a file that is named in a file of arguments: one after `@` or `jobs=`.
    bool may_read(const std::filesystem::path& path);

    // The arguments, such as "sa=", that name this plain file, which was there before the run. Call
    // it before any change: it reads the files of arguments for good, so firmware cannot add to
    // them.
    std::set<std::string> arguments_naming(const std::filesystem::path& path);

    // A pipe of arguments can be read only once, so its arguments are taken as the firmware reads
    // them. They grant nothing. `bytes` is empty at the end.
    void note_read(const std::string& name, std::string_view bytes);

private:
    enum class Grant { nothing, reading, changing };

    void add_argument(const std::string& argument, const std::string& place, Grant grant);
    void add_name(const std::string& name, const std::string& argument, Grant grant);
    void add_line(char* line, Grant grant);
    void read_argument_files();
    bool permits(const std::filesystem::path& path, Grant needed) const;

    std::vector<std::filesystem::path> folders_;
    std::map<std::filesystem::path, Grant> grants_;
    std::map<std::pair<dev_t, ino_t>, std::set<std::string>> arguments_by_file_;
    std::set<std::string> argument_files_;
    std::vector<std::pair<std::string, Grant>> unread_argument_files_;
    std::map<std::string, std::string> argument_pipes_;  // Each with its unfinished line.
};

}  // namespace cryptovp
