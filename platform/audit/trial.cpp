#include "platform/audit/trial.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <deque>
#include <map>
#include <optional>

#include "models/core/errors.h"
#include "platform/audit/block_recorder.h"
#include "platform/audit/step_recorder.h"
#include "platform/explore/storage.h"
#include "platform/run/soc.h"
#include "platform/verify/output_recorder.h"

namespace cryptovp::audit {
namespace {

namespace fs = std::filesystem;
using cpu::Register;

// Serves audit_public(): the first run keeps the bytes, and the others get them.
class PublicBytes {
public:
    explicit PublicBytes(const Recording* first) : is_first_(first == nullptr) {
        if (is_first_) return;
        for (const PublicByte& byte : first->public_bytes) {
            queues_[{byte.caller, byte.size}].push_back(byte.value);
        }
    }

    void serve(cpu::Cpu& cpu, std::uint32_t address, std::uint32_t size) {
        constexpr std::uint32_t most_bytes = 1U << 20U;
        Bytes bytes(std::min(size, most_bytes));
        if (size > most_bytes || !cpu.read_memory(address, bytes.data(), size)) {
            throw UsageError(fmt::format(
                "audit_public() takes up to 1 MiB of memory, and was given {} bytes at {:#010x}",
                size, address));
        }
        const std::uint32_t caller = cpu.read_register(Register::lr);
        if (is_first_) {
            for (const std::uint8_t value : bytes) kept_.push_back({caller, size, value});
            return;
        }
        std::deque<std::uint8_t>& queue = queues_[{caller, size}];
        if (queue.size() < size) return;
        std::copy_n(queue.begin(), size, bytes.begin());
        queue.erase(queue.begin(), queue.begin() + size);
        cpu.write_memory(address, bytes.data(), size);
    }

    const std::vector<PublicByte>& kept() const { return kept_; }

private:
    bool is_first_;
    std::vector<PublicByte> kept_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::deque<std::uint8_t>> queues_;
};

// Opens and closes the region's instances, and fills the variables at each.
class Recorder {
public:
    Recorder(const Trial& trial, fs::path folder)
        : trial_(trial), folder_(std::move(folder)), value_(trial.value), public_(trial.first) {}

    void tap(RunTaps& taps) {
        taps.wrap_probe = [this](Probe& next) -> Probe& { return blocks_.in_front_of(next); };
        taps.on_built = [this](Soc& soc, const Image& image) { attach(soc, image); };
        taps.on_stop = [this] { begin_at_entry(); };
        taps.on_mark = [this](const std::string& name, bool begins) { mark(name, begins); };
        taps.on_public = [this](std::uint32_t address, std::uint32_t size) {
            public_.serve(*cpu_, address, size);
        };
    }

    void save(const RunResult& result) {
        const Cycle cycles = result.profile.cycles;
        steps_->save(!exit_status::is_cut_short(result.status), cycles * clock_ratio_);
        blocks_.save(folder_);
        write_table(folder_ / table_name::secret, value_);
        write_table(folder_ / table_name::public_bytes, public_.kept());
        write_table<Outcome>(folder_ / table_name::outcome,
                             {{result.status, cycles, steps_->is_full()}});
    }

    const std::set<std::string>& reached() const { return reached_; }

private:
    void attach(Soc& soc, const Image& image) {
        cpu_ = &soc.cpu();
        clock_ratio_ = soc.configuration().settings.integer("cpu.clock_ratio");
        steps_.emplace(folder_, *cpu_, soc.clock(), image.elf_files);
        steps_->on_end = [this](std::uint64_t cycle) {
            blocks_.end_instance(cycle / clock_ratio_);
        };
        blocks_.cpu_place = [this] { return steps_->place(); };
        for (const auto& [entry, name] : trial_.region.entries) cpu_->add_breakpoint(entry);
    }

    void begin_at_entry() {
        const auto [first, after] =
            trial_.region.entries.equal_range(cpu_->read_register(Register::pc));
        if (first == after || cpu_->asleep()) return;
        for (auto entry = first; entry != after; ++entry) reached_.insert(entry->second);
        begin(true);
    }

    // Marked instances that overlap count as one.
    void mark(const std::string& name, bool begins) {
        if (trial_.region.names.count(name) == 0) return;
        reached_.insert(name);
        if (begins) {
            if (open_marks_ != 0 || begin(false)) ++open_marks_;
        } else if (open_marks_ != 0 && --open_marks_ == 0) {
            steps_->end_marked_instance();
        }
    }

    bool begin(bool is_function) {
        if (steps_->is_open() || steps_->is_full()) return false;
        for (const Piece& piece : trial_.secrets.pieces()) {
            if (piece.is_variable()) fill(piece);
        }
        steps_->begin_instance(is_function);
        blocks_.begin_instance();
        return true;
    }

    void fill(const Piece& piece) {
        std::uint8_t* bytes = &value_[piece.offset];
        const bool is_first = trial_.first == nullptr;
        if (is_first && steps_->instance_count() != 0) return;
        const bool is_there = is_first ? cpu_->read_memory(piece.address, bytes, piece.size)
                                       : cpu_->write_memory(piece.address, bytes, piece.size);
        if (is_there) return;
        throw UsageError(fmt::format("--secret: {} is at {:#010x}, which is not all memory",
                                     piece.name, piece.address));
    }

    const Trial& trial_;
    fs::path folder_;
    Bytes value_;
    PublicBytes public_;
    cpu::Cpu* cpu_ = nullptr;
    std::uint64_t clock_ratio_ = 1;
    std::optional<StepRecorder> steps_;
    BlockRecorder blocks_;
    std::size_t open_marks_ = 0;
    std::set<std::string> reached_;
};

void silence(RunOptions& options) {
    explore::redirect(STDOUT_FILENO, "/dev/null", O_WRONLY);
    explore::redirect(STDERR_FILENO, "/dev/null", O_WRONLY);
    options.trace_window.clear();
    options.regions.clear();
    for (const auto& [option, path] : run_outputs) (options.*path).clear();
}

}  // namespace

void record_trial(const Trial& trial, const fs::path& folder) {
    const bool is_first = trial.first == nullptr;
    make_folders(folder);
    RunOptions options = trial.options;
    options.is_quiet = true;
    options.arguments = trial.secrets.arguments_with(trial.value, folder);
    if (!is_first) silence(options);

    verify::OutputRecorder outputs(folder);
    RunTaps taps = outputs.taps(is_first ? verify::Captures::write : verify::Captures::only_record);
    std::string inputs;
    taps.on_input = [&](const fs::path& path) { inputs += path.string() + '\0'; };
    Recorder recorder(trial, folder);
    recorder.tap(taps);
    recorder.save(run(options, taps));
    if (!is_first) return;
    outputs.finish();
    explore::write_whole(folder / inputs_file, inputs);
    std::string reached;
    for (const std::string& name : recorder.reached()) reached += name + '\0';
    explore::write_whole(folder / reached_file, reached);
}

}  // namespace cryptovp::audit
