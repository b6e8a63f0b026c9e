#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "platform/host/progress.h"

namespace cryptovp {

// The firmware's terminal, shared by the UART and semihosting so that their output stays in order.
// A failed write throws std::runtime_error.
class Console {
public:
    Console(int input, int output, int errors) : input_(input), output_(output), errors_(errors) {}

    void write(std::string_view text);
    void write_error(std::string_view text);
    void flush();
    // Draws a progress line, unless the firmware is in the middle of a line of its own.
    void show_progress(const std::function<std::string()>& text);
    void hide_progress() { progress_.clear(); }

    // Waits for input, and returns at most `size` bytes. A pipe or a file fills the request unless
    // it ends, so that cycle counts do not depend on how fast it is written. Empty at the end.
    std::string read(std::size_t size);

    // Whether read() would return without waiting for a person. Always so for a pipe or a file.
    bool is_ready() const;
    bool has_ended() const { return has_ended_ && unread_.empty(); }

private:
    void fill();

    int input_;
    int output_;
    int errors_;
    std::string unwritten_;
    std::string unread_;
    bool has_ended_ = false;
    bool is_in_line_ = false;
    ProgressLine progress_;
};

}  // namespace cryptovp
