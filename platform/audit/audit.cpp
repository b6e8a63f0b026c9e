// The first run has the firmware's own secret. Each later one is compared with it. If their paths
// part, it is compared with the run before it too, for code that the first run never reaches.
#include "platform/audit/audit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "models/core/errors.h"
#include "platform/audit/aliases.h"
#include "platform/audit/first_run.h"
#include "platform/audit/secret_tests.h"
#include "platform/audit/trial.h"
#include "platform/audit/values.h"
#include "platform/debug/debug_info.h"
#include "platform/explore/progress.h"
#include "platform/run/preparation.h"
#include "platform/support/interrupts.h"
#include "platform/support/processes.h"
#include "platform/support/scratch_folder.h"

namespace cryptovp::audit {
namespace {

namespace fs = std::filesystem;

constexpr unsigned most_rounds = 6;
constexpr std::size_t most_passing_values = 8;

class Audit {
public:
    explicit Audit(const Request& request)
        : request_(request),
          options_(request.run),
          system_(configure_run(options_)),
          result_{read_images(find_firmware(options_.firmware), options_, system_)},
          secrets_(request.secrets, result_.image, options_.arguments) {
        result_.secrets = secrets_.pieces();
        for (const std::string& name : request.regions) add_region(name);
    }

    Result run() {
        run_first();
        Values values(secrets_.pieces(), first_->secret, options_.seed);
        for (unsigned round = 0; round < most_rounds && result_.runs < request_.runs; ++round) {
            const std::size_t refused_before = result_.refused_values;
            const std::vector<Bytes> drawn = values.draw(request_.runs - result_.runs);
            run_all(drawn);
            const std::size_t refused = result_.refused_values - refused_before;
            if (2 * refused > drawn.size()) values.keep_below_own();
        }
        try_to_pass_tests(values);
        try_luck(values);
        if (result_.runs == 1) {
            throw UsageError(
                "the firmware refuses every other value of the secret; audit a variable that holds "
                "it after it has been checked");
        }
        result_.findings = findings_.list();
        check_that_a_secret_is_read();
        add_warnings();
        return std::move(result_);
    }

private:
    // A name that is no function's may still be that of a marked region.
    void add_region(const std::string& name) {
        region_.names.insert(name);
        try {
            for (const std::uint32_t entry : function_entries(result_.image, name, "--region")) {
                region_.entries.emplace(entry, name);
            }
            options_.regions.push_back(name);
        } catch (const UsageError& failure) {
            region_.unknown_functions[name] = failure.what();
        }
    }

    fs::path next_folder() { return scratch_.path() / fmt::format("{:08}", folders_++); }

    void run_first() {
        request_.check_inputs(secrets_.files());
        const fs::path folder = next_folder();
        run_in_process([&] {
            record_trial({options_, region_, secrets_, nullptr, secrets_.given_value()}, folder);
        });
        throw_if_interrupted();
        first_ = read_recording(folder);
        check_first_run(*first_, folder, region_, secrets_);
        result_.has_ended = has_region_ended(*first_);
        std::vector<fs::path> inputs = inputs_of_first_run(folder);
        for (const fs::path& path : secrets_.files()) inputs.push_back(path);
        request_.check_inputs(inputs);
        result_.instances = first_->instances.size();
        count_cycles(*first_);
        // A secret may be the bound of a loop, and the start of that is enough to show it.
        const std::uint64_t limit = 4 * first_->outcome.bus_cycles + 1'000'000;
        options_.max_cycles = std::min(limit, options_.max_cycles.value_or(limit));
    }

    static std::shared_ptr<const Recording> read_recording(const fs::path& folder) {
        if (!fs::exists(folder / table_name::outcome)) {
            throw std::runtime_error("a block ended the process in the middle of the run");
        }
        return std::make_shared<const Recording>(folder);
    }

    // In batches, so that few recordings are kept at once, and their order is always the same.
    void run_all(const std::vector<Bytes>& values) {
        explore::Progress progress("runs", values.size(), request_.run.is_quiet);
        for (std::size_t next = 0; next < values.size(); next += request_.jobs) {
            std::vector<fs::path> folders(
                std::min<std::size_t>(request_.jobs, values.size() - next));
            for (fs::path& folder : folders) folder = next_folder();
            const auto work = [&](std::size_t i) {
                scratch_.take_temporary_files();
                record_trial({options_, region_, secrets_, first_.get(), values[next + i]},
                             folders[i]);
            };
            for_each_in_process(folders.size(), request_.jobs, work,
                                [&](std::size_t /*index*/, const Ending& ending) {
                                    if (ending.status != 0) throw std::runtime_error(ending.cause);
                                    progress.advance();
                                });
            for (const fs::path& folder : folders) {
                judge(read_recording(folder));
                fs::remove_all(folder);
            }
        }
    }

    void judge(const std::shared_ptr<const Recording>& run) {
        if (run->instances.empty() || has_refused_arguments(*run, secrets_)) {
            ++result_.refused_values;
            return;
        }
        Differences differences = compare(*first_, *run);
        tests_.add(differences, run->secret);
        has_other_start_ = has_other_start_ || differences.has_other_start;
        has_other_calls_ = has_other_calls_ || differences.has_other_calls;
        keep(differences.findings);
        if (differences.has_other_path && previous_) keep(compare(*previous_, *run).findings);
        if (differences.has_other_path) previous_ = run;
        count_cycles(*run);
        ++result_.runs;
    }

    void keep(const std::vector<Finding>& findings) {
        for (const Finding& finding : findings) findings_.add(finding, result_.runs);
    }

    void count_cycles(const Recording& run) {
        std::uint64_t cycles = 0;
        for (const InstanceLog& instance : run.instances) cycles += instance.cycles;
        result_.least_cycles = std::min(result_.least_cycles, cycles);
        result_.most_cycles = std::max(result_.most_cycles, cycles);
    }

    // A comparison of the secret's own bytes can be made to pass, and each may uncover the next.
    void try_to_pass_tests(Values& values) {
        for (std::size_t left = most_passing_values; left != 0;) {
            std::vector<Bytes> passing;
            for (const SecretTest& test : tests_.unturned(findings_)) {
                if (passing.size() == left) break;
                const std::optional<Bytes> value = values.passing(test);
                if (value) passing.push_back(*value);
            }
            if (passing.empty()) return;
            run_all(passing);
            left -= passing.size();
        }
    }

    // A byte that is computed from the secret passes its comparison once in 256 runs.
    void try_luck(Values& values) {
        constexpr std::uint64_t most_values = 2048;
        constexpr std::uint64_t most_cycles = 2'000'000'000;
        constexpr std::uint64_t batch = 16;
        const auto may_pass = [](const SecretTest& test) {
            return test.is_byte() && test.looks_random() && test.constant <= UINT8_MAX;
        };
        const std::uint64_t limit =
            std::min(most_values, most_cycles / (first_->outcome.bus_cycles + 1));
        for (std::uint64_t tried = 0; tried + batch <= limit; tried += batch) {
            const std::vector<SecretTest> tests = tests_.unturned(findings_);
            if (std::none_of(tests.begin(), tests.end(), may_pass)) return;
            run_all(values.draw_random(batch));
        }
    }

    bool is_unread(const Piece& piece) const {
        if (!piece.is_variable() || !result_.findings.empty()) return false;
        const auto views =
            views_of({piece.address, static_cast<std::uint32_t>(piece.size)}, system_.memories);
        return std::none_of(views.begin(), views.end(), [this](const cpu::AddressRange& view) {
            return first_->reads(view.base, view.size);
        });
    }

    static std::string describe_unread(const Piece& piece) {
        return fmt::format(
            "the region never reads {}, so this audit says nothing about it; if it is copied "
            "earlier, or the compiler has built its value into the code, name the copy or an outer "
            "function",
            piece.name);
    }

    void check_that_a_secret_is_read() const {
        const std::vector<Piece>& pieces = secrets_.pieces();
        const auto unread = [this](const Piece& piece) { return is_unread(piece); };
        if (!result_.has_ended || !std::all_of(pieces.begin(), pieces.end(), unread)) return;
        const std::string failure = first_->outcome.status != 0 ? "; " + describe_failure() : "";
        throw UsageError(describe_unread(pieces.front()) + failure);
    }

    std::string describe_failure() const {
        return fmt::format("with its own secret, the firmware ends with status {}",
                           first_->outcome.status);
    }

    void add_warnings() {
        const auto warn = [&](bool applies, const std::string& text) {
            std::vector<std::string>& list = result_.warnings;
            if (applies && std::count(list.begin(), list.end(), text) == 0) list.push_back(text);
        };
        for (const Piece& piece : secrets_.pieces()) warn(is_unread(piece), describe_unread(piece));
        const DebugInfo debug_info(result_.image.elf_files);
        for (const SecretTest& test : tests_.unturned(findings_)) {
            warn(test.looks_random(),
                 fmt::format("the branch in {} tests a value that depends on the secret, but went "
                             "the same way in every run; give the firmware an input that turns it",
                             debug_info.describe(test.branch).front().text()));
        }
        warn(first_->outcome.status != 0, describe_failure());
        warn(has_other_start_,
             "the runs reach the region in different cycles, so code outside it depends on the "
             "secret");
        warn(has_other_calls_,
             "the region is called differently in some runs, so code outside it depends on the "
             "secret; only the calls up to there were compared");
    }

    const Request& request_;
    RunOptions options_;
    Configuration system_;
    Result result_;
    Secrets secrets_;
    Region region_;
    ScratchFolder scratch_;
    std::size_t folders_ = 0;
    std::shared_ptr<const Recording> first_;
    std::shared_ptr<const Recording> previous_;
    Findings findings_;
    SecretTests tests_{result_.image};
    bool has_other_start_ = false;
    bool has_other_calls_ = false;
};

}  // namespace

Result run_audit(const Request& request) {
    return Audit(request).run();
}

}  // namespace cryptovp::audit
