#include "models/groupsig/program.h"

namespace cryptovp::groupsig {
namespace {

bool within(uint32_t value, uint32_t least, uint32_t most) {
    return value >= least && value <= most;
}

void append_task(Words& words, const Task& task) {
    words.push_back(task.operation.encode());
    words.push_back(task.result.encode());
    for (Move move : task.operands) {
        move.is_last = false;
        words.push_back(move.encode());
    }
    words.back() |= Move{0, 0, 0, true}.encode();
}

void append_client_records(Words& words, const Program& program) {
    for (const Action& action : program.actions) {
        const Task& task = program.tasks.at(action.task);
        const Head::Kind kind = action.is_issue ? Head::issue : Head::retire;
        words.push_back(Head{kind, task.operation.pool(), action.core, 0}.encode());
        if (action.is_issue) append_task(words, task);
    }
    words.push_back(Head{}.encode());
}

void append_server_lists(Words& words, const Program& program) {
    const size_t starts = words.size();
    words.resize(starts + pool_count);
    for (uint32_t pool = 0; pool < pool_count; ++pool) {
        words[starts + pool] = static_cast<uint32_t>(words.size());
        for (const Action& action : program.actions) {
            const Task& task = program.tasks.at(action.task);
            if (!action.is_issue || task.operation.pool() != pool) continue;
            const uint64_t waits = program.waits.at(action.task);
            words.push_back(Head{Head::issue, pool, 0, action.task}.encode());
            words.push_back(static_cast<uint32_t>(waits));
            words.push_back(static_cast<uint32_t>(waits >> 32));
            append_task(words, task);
        }
        words.insert(words.end(), {Head{}.encode(), 0, 0});
    }
}

}  // namespace

uint32_t window_words(Pool pool) {
    switch (pool) {
        case ec_pool: return 88;
        case int_pool: return 384;
        case hash_pool: return 1024;
        default: return 256;
    }
}

bool Operation::is_valid() const {
    if (pool() == mod_pool) return within(limbs, 2, 64) && within(size, 1, 4096);
    if (pool() == ec_pool) return within(limbs, 2, 8) && within(size, 1, 256);
    switch (opcode) {
        case Opcode::multiply:
        case Opcode::multiply_add:
            return within(limbs, 1, 128) && result_limbs() <= 128 &&
                   within(b_limbs(), 1, result_limbs());
        case Opcode::remainder: return within(limbs, 1, 128) && within(size, 1, 128);
        case Opcode::hash: return size <= 4096;
        case Opcode::draw: return within(size, 1, 4096);
        default: return false;
    }
}

uint32_t Operation::encode() const {
    return (static_cast<uint32_t>(opcode) % 4) << 24 | limbs << 16 | size;
}

Operation Operation::decode(Pool pool, uint32_t word) {
    return {static_cast<Opcode>(4 * pool + (word >> 24 & 3)), word >> 16 & 0xff, word & 0xffff};
}

bool Move::fits(Pool pool) const {
    return words != 0 && request_address + words <= GROUPSIG_REQUEST_WORDS &&
           core_address + words <= window_words(pool);
}

uint32_t Move::encode() const {
    return request_address | core_address << 12 | words << 22 | (is_last ? 1U << 31 : 0);
}

Move Move::decode(uint32_t word) {
    return {word & 0xfff, word >> 12 & 0x3ff, word >> 22 & max_words, word >> 31 != 0};
}

Words assemble(const std::vector<Program>& programs, uint32_t hardware_word) {
    Words words = {GROUPSIG_PROGRAM_FORMAT, hardware_word};
    words.resize(2 + programs.size());
    for (size_t index = 0; index < programs.size(); ++index) {
        const Program& program = programs[index];
        words[2 + index] = static_cast<uint32_t>(words.size());
        words.push_back(program.input_words | program.output_words << 16);
        if ((hardware_word & GROUPSIG_HARDWARE_SERVER_MASK) != 0) {
            append_server_lists(words, program);
        } else {
            append_client_records(words, program);
        }
    }
    return words;
}

}  // namespace cryptovp::groupsig
