#pragma once

#include "models/uart/uart.h"
#include "platform/host/console.h"

namespace cryptovp {

// Puts the UART on the console.
class SerialTerminal final : public uart::Terminal {
public:
    explicit SerialTerminal(Console& console) : console_(console) {}

    void put(uint8_t byte) override {
        const auto character = static_cast<char>(byte);
        console_.write({&character, 1});
    }

    int get(bool may_block) override {
        if (!may_block && !console_.is_ready()) return nothing_yet;
        const std::string text = console_.read(1);
        return text.empty() ? ended : static_cast<unsigned char>(text[0]);
    }

private:
    Console& console_;
};

}  // namespace cryptovp
