#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace cryptovp {

// Which of the workstation's files firmware may touch: those beneath the working directory or an
// allowed folder, and those named in its words. Links and `..` are resolved first.
class FileLimits {
public:
    // Throws std::runtime_error if a folder does not exist.
    FileLimits(const std::vector<std::filesystem::path>& folders,
               const std::vector<std::string>& words);

    bool may_change(const std::filesystem::path& path) const;

    // Also true for a file that is named in a file of words: one after `@` or `jobs=`.
    bool may_read(const std::filesystem::path& path);

    // What firmware has written grants nothing, or it could name files for itself.
    void note_changed(const std::filesystem::path& path);

private:
    void add_word(const std::string& word, std::set<std::filesystem::path>& named);
    void read_word_files();

    std::vector<std::filesystem::path> folders_;
    std::set<std::filesystem::path> named_;
    std::set<std::filesystem::path> named_in_files_;
    std::vector<std::filesystem::path> unread_word_files_;
    std::set<std::filesystem::path> closed_word_files_;  // Read already, or changed.
};

}  // namespace cryptovp
