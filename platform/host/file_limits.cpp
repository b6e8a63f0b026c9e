#include "platform/host/file_limits.h"

#include <sys/stat.h>

#include <algorithm>
#include <climits>
#include <stdexcept>
#include <utility>

#include "lib/words/text.h"
#include "platform/support/files.h"

namespace cryptovp {

namespace fs = std::filesystem;

namespace {

bool is_beneath(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

}  // namespace

FileLimits::FileLimits(const std::vector<fs::path>& folders,
                       const std::vector<std::string>& arguments)
    : folders_{fs::current_path()} {
    for (const fs::path& folder : folders) {
        std::error_code ignored;
        if (!fs::is_directory(folder, ignored)) {
            throw std::runtime_error("--allow " + folder.string() +
                                     ": there is no such folder; make it, or check the path");
        }
        folders_.push_back(resolve_path(folder));
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        add_argument(arguments[i], "argument " + std::to_string(i + 1), Grant::changing);
    }
}

// `place` stands for an argument that has no name.
void FileLimits::add_argument(const std::string& argument, const std::string& place, Grant grant) {
    if (argument.empty() || argument.size() > PATH_MAX) return;
    const std::size_t start = argument[0] == '@' ? 1 : argument.find('=') + 1;
    const std::string name = argument.substr(0, start);
    const std::string value = argument.substr(start);
    add_name(argument, place, grant);
    if (start != 0) add_name(value, name, grant);
    if ((name != "@" && name != "jobs=") || !argument_files_.insert(value).second) return;
    if (std::error_code ignored; fs::is_regular_file(value, ignored)) {
        unread_argument_files_.emplace_back(value, std::min(grant, Grant::reading));
    } else {
        argument_pipes_[value] = "";
    }
}

void FileLimits::add_name(const std::string& name, const std::string& argument, Grant grant) {
    struct stat file {};
    // Most arguments name no file, and a new one in the working directory needs no grant.
    if (name.find('/') == std::string::npos && ::lstat(name.c_str(), &file) != 0) return;
    Grant& granted = grants_[resolve_path(name)];
    granted = std::max(granted, grant);
    if (::stat(name.c_str(), &file) == 0 && S_ISREG(file.st_mode)) {
        arguments_by_file_[{file.st_dev, file.st_ino}].insert(argument);
    }
}

// Lines are split with the firmware's own code, so that both see the same names.
void FileLimits::add_line(char* line, Grant grant) {
    const char* problem = nullptr;
    std::string argument;
    while (const char* next = text_next_word(&line, &problem)) {
        if (!text_continues(argument.c_str(), next))
            add_argument(std::exchange(argument, {}), "an argument", grant);
        argument += next;
    }
    add_argument(argument, "an argument", grant);
}

void FileLimits::read_argument_files() {
    while (!unread_argument_files_.empty()) {
        const auto [file, grant] = unread_argument_files_.back();
        unread_argument_files_.pop_back();
        TextReader reader;
        text_open(&reader, resolve_path(file).c_str());
        while (char* line = text_next_line(&reader)) add_line(line, grant);
        text_close(&reader);
    }
}

void FileLimits::note_read(const std::string& name, std::string_view bytes) {
    const auto pipe = argument_pipes_.find(name);
    if (pipe == argument_pipes_.end() || pipe->second.size() > TEXT_MAX_LINE_BYTES) return;
    std::string& text = pipe->second.append(bytes);
    if (!bytes.empty() && bytes.find_first_of("\r\n") == std::string_view::npos) return;
    const std::size_t whole_lines = bytes.empty() ? text.size() : text.find_last_of("\r\n") + 1;
    TextReader reader;
    text_open_memory(&reader, text.data(), whole_lines);
    while (char* line = text_next_line(&reader)) add_line(line, Grant::nothing);
    text_close(&reader);
    text.erase(0, whole_lines);
}

bool FileLimits::permits(const fs::path& path, Grant needed) const {
    const fs::path resolved = resolve_path(path);
    if (resolved.empty()) return false;
    const auto granted = grants_.find(resolved);
    if (granted != grants_.end() && granted->second >= needed) return true;
    const auto holds_it = [&](const fs::path& folder) { return is_beneath(resolved, folder); };
    return std::any_of(folders_.begin(), folders_.end(), holds_it);
}

bool FileLimits::may_change(const fs::path& path) const {
    return permits(path, Grant::changing);
}

bool FileLimits::may_read(const fs::path& path) {
    if (may_change(path)) return true;
    read_argument_files();
    return permits(path, Grant::reading);
}

std::set<std::string> FileLimits::arguments_naming(const fs::path& path) {
    read_argument_files();
    struct stat file {};
    if (::stat(path.c_str(), &file) != 0) return {};
    const auto found = arguments_by_file_.find({file.st_dev, file.st_ino});
    return found == arguments_by_file_.end() ? std::set<std::string>() : found->second;
}

}  // namespace cryptovp
