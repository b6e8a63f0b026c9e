// Where the secrets of an audit are kept: in variables, or in the firmware's arguments.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "platform/audit/recording.h"
#include "platform/run/image.h"

namespace cryptovp::audit {

// One value holds all secrets, one after another. A piece is a variable, or one hex number.
struct Piece {
    std::string name;
    std::size_t offset = 0;  // In the value.
    std::size_t size = 0;
    std::uint32_t address = 0;        // Of a variable.
    std::size_t text = 0;             // For a number: which text has it,
    std::vector<std::size_t> digits;  // and where. Its bytes are big-endian.

    bool is_variable() const { return digits.empty(); }
    std::size_t bits() const { return is_variable() ? 8 * size : 4 * digits.size(); }
};

class Secrets {
public:
    // `names` are the values of --secret. Throws UsageError for one that it cannot find.
    Secrets(const std::vector<std::string>& names, const Image& image,
            std::vector<std::string> arguments);

    const std::vector<Piece>& pieces() const { return pieces_; }
    bool has_arguments() const;
    // The files of arguments, whose copies the runs read.
    std::vector<std::filesystem::path> files() const;

    // The numbers as the user gave them, and zeros for the variables.
    Bytes given_value() const;
    // The firmware's arguments for a run with this value. Files are copied into `folder`.
    std::vector<std::string> arguments_with(const Bytes& value,
                                            const std::filesystem::path& folder) const;

private:
    // An argument, or the contents of the file that it names after `prefix`.
    struct Text {
        std::size_t argument = 0;
        std::string prefix;
        std::string contents;
    };

    bool add_numbers(const std::string& name);
    void add_list(const std::string& name, std::size_t text, std::size_t at);
    void add_variable(const std::string& name, const Image& image);
    void add(Piece piece);

    std::vector<std::string> arguments_;
    std::vector<Text> texts_;
    std::vector<Piece> pieces_;
    std::size_t size_ = 0;
};

}  // namespace cryptovp::audit
