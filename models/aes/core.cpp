// Each wait of one tick is a state of the RTL that does nothing but choose the next.
#include "models/aes/core.h"

#include <string>
#include <utility>

namespace cryptovp::aes {

Core::Core(const BlockContext& context, BlockActivity& activity, std::function<void()> on_change)
    : clock_(context.clock),
      clock_ratio_(context.clock_ratio()),
      activity_(activity),
      on_change_(std::move(on_change)),
      hash_ticks_(checked_ticks(context.latencies, "ghash", 1, never)),
      started_(clock_),
      changed_(clock_),
      hash_end_(clock_, [this] { set_unit(ghash, false); }),
      thread_(clock_, "core", [this] { serve_jobs(); }, {clock_ratio_}) {
    for (size_t size = 0; size < latencies_.size(); ++size) {
        const std::string cipher_name = "aes" + std::to_string(128 + 64 * size);
        // The cipher does not wait for GHASH, which must keep up with it.
        latencies_[size] = {
            checked_ticks(context.latencies, "expand." + cipher_name, 1, never),
            checked_ticks(context.latencies, "block." + cipher_name, hash_ticks_, never)};
    }
}

void Core::start(const Job& job, const Key& key) {
    job_ = &job;
    key_ = &key;
    start_tick_ = now() + 1;
    hash_free_from_ = 0;
    done_from_ = never;
    has_mismatch_ = false;
    input_.clear();
    output_.clear();
    started_.notify();
}

void Core::stop() {
    if (std::exchange(job_, nullptr) != nullptr) thread_.restart();
    hash_end_.cancel();
    for (const Unit unit : {key_schedule, cipher, ghash}) set_unit(unit, false);
}

void Core::serve_jobs() {
    for (;;) {
        while (job_ == nullptr) started_.wait();
        thread_.wait_until(start_tick_);
        Transform transform(*job_, *key_, block_cipher_);
        work_for(key_schedule, latencies().expand);
        if (job_->is_gcm()) {
            work_for(cipher, 2 * latencies().block);  // GHASH's key, and the mask of the tag.
            hash_aad(transform);
        }
        transform_text(transform);
        if (job_->is_gcm()) finish_tag(transform);
        job_ = nullptr;
        done_from_ = now() + 1;
        note_change();
    }
}

void Core::hash_aad(Transform& transform) {
    for (uint32_t at = 0; at < job_->aad_bytes; at += block_bytes) {
        thread_.wait_until(hash_free_from_);
        wait_for_fifos(true, false);
        transform.add_aad(take_row(), std::min(block_bytes, job_->aad_bytes - at));
        start_hash();
        thread_.wait_ticks(1);
    }
    thread_.wait_ticks(1);
}

// The result leaves, and GHASH starts, in the tick of the last round.
void Core::transform_text(Transform& transform) {
    for (uint32_t at = 0; at < job_->text_bytes; at += block_bytes) {
        wait_for_fifos(true, true);
        const TextBlock row =
            transform.add_text(take_row(), std::min(block_bytes, job_->text_bytes - at));
        set_unit(cipher, true);
        thread_.wait_ticks(latencies().block - 1);
        if (!job_->is_hash_only) give_row(row);
        if (job_->is_gcm()) start_hash();
        work_for(cipher, 1);
    }
}

void Core::finish_tag(Transform& transform) {
    thread_.wait_until(std::max(now() + 1, hash_free_from_));
    start_hash();
    thread_.wait_until(hash_free_from_);
    wait_for_fifos(job_->decrypts, !job_->decrypts);
    if (job_->decrypts) {
        has_mismatch_ = first_bytes(take_row(), job_->tag_bytes) != transform.tag();
    } else {
        give_row(transform.tag());
    }
}

void Core::work_for(Unit unit, Tick ticks) {
    set_unit(unit, true);
    thread_.wait_ticks(ticks);
    set_unit(unit, false);
}

void Core::start_hash() {
    set_unit(ghash, true);
    hash_free_from_ = now() + hash_ticks_;
    hash_end_.set(thread_.moment_at(hash_free_from_));
}

void Core::set_unit(Unit unit, bool is_active) {
    if (std::exchange(is_active_[unit], is_active) == is_active) return;
    if (is_active) {
        activity_.begin(Activity::compute);
        activity_.begin_unit(unit);
    } else {
        activity_.end_unit(unit);
        activity_.end(Activity::compute);
    }
}

void Core::wait_for_fifos(bool needs_row, bool needs_room) {
    while ((needs_row && input_.filled(now()) < block_bytes) ||
           (needs_room && output_.room(now()) < block_bytes)) {
        wait_for_change();
    }
}

TextBlock Core::take_row() {
    TextBlock row;
    input_.peek(row.data(), block_bytes);
    input_.pop(block_bytes, false, now());
    note_change();
    return row;
}

void Core::give_row(const TextBlock& row) {
    output_.push(row.data(), block_bytes, false, now());
    note_change();
}

void Core::push(const uint8_t* data, uint32_t bytes, bool ends_part) {
    input_.push(data, bytes, ends_part, now());
    note_change();
}

void Core::pop(uint32_t bytes, bool ends_part) {
    output_.pop(bytes, ends_part, now());
    note_change();
}

void Core::note_change() {
    changed_in_ = now();
    changed_.notify();
    on_change_();
}

void Core::wait_for_change() {
    if (changed_in_ == now()) {
        clock_.current_thread().wait_ticks(1);
    } else {
        changed_.wait();
    }
}

}  // namespace cryptovp::aes
