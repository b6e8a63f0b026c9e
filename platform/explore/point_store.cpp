#include "platform/explore/point_store.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <set>
#include <sstream>
#include <system_error>
#include <utility>

#include "models/core/errors.h"
#include "models/core/settings.h"
#include "platform/explore/storage.h"
#include "platform/support/file_error.h"
#include "platform/support/interrupts.h"
#include "platform/support/messages.h"
#include "platform/support/output_file.h"
#include "platform/support/processes.h"
#include "platform/support/scratch_folder.h"
#include "rtl/cosim/variants.h"

namespace cryptovp::explore {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view mark_start = "cryptovp sweep, format ";
constexpr int folder_format = 1;
constexpr std::size_t key_digits = 24;

std::string mark_text() {
    return fmt::format("{}{}\n", mark_start, folder_format);
}

std::string seed_text(std::uint64_t seed) {
    return fmt::format("{}\n", seed);
}

void add_files_in(const fs::path& folder, std::vector<std::string>& items) {
    std::error_code ignored;
    const std::set<fs::path> files(fs::directory_iterator(folder, ignored), {});
    for (const fs::path& file : files) {
        items.insert(items.end(), {file.filename(), hash_of_file(file)});
    }
}

std::string hash_program(const RunOptions& options) {
    std::vector<std::string> items{hash_of_file("/proc/self/exe")};
    add_files_in(rtl_folders().back().parent_path(), items);  // The program's shared libraries.
    if (!options.rtl.empty()) {
        for (const fs::path& folder : rtl_folders()) add_files_in(folder, items);
    }
    return hash_of(items);
}

// The folder's own seed is left out, so that one command names its points alike in every folder.
std::string hash_options(const RunOptions& options, std::uint64_t folder_seed) {
    const std::string seed = options.seed == folder_seed ? "" : std::to_string(options.seed);
    std::vector<std::string> outputs{kept_output(options.net_out)};
    for (const auto& [option, path] : run_outputs) {
        outputs.emplace_back(kept_output(options.*path));
    }
    const std::string images =
        options.firmware + (options.loads.empty() ? "" : hash_of(options.loads));
    return hash_of({images, hash_of(options.arguments), options.config, hash_of(options.sets),
                    hash_of(options.rtl), options.latencies, options.net_in, hash_of(outputs),
                    options.trace_window, hash_of(options.regions),
                    std::to_string(options.max_cycles.value_or(0)),
                    hash_of({options.allow.begin(), options.allow.end()}), seed,
                    options.is_strict ? "strict" : "", hash_of(options.until_functions),
                    hash_of(options.until_outputs), options.dialogue});
}

void copy_report(const fs::path& report, const fs::path& copy) {
    if (fs::copy_file(report, copy, fs::copy_options::skip_existing)) return;
    throw UsageError(fmt::format("--report and another output are both named {}; give each its own",
                                 copy.filename().string()));
}

profile::SweepPoint describe(const Space& space, std::size_t point) {
    std::vector<std::string> values = space.values(point);
    for (std::size_t i = 0; i < values.size(); ++i) values[i].insert(0, space.axes()[i].name + "=");
    const fs::path page = "points/KEY/files" / kept_output(space.base().html);
    return {values, fs::path("index.html").lexically_relative(page.parent_path())};
}

void check_mark(const fs::path& folder) {
    const std::string mark = read_if_present(folder / "format.txt").value_or("");
    if (mark == mark_text()) return;
    const auto refuse = [&](const std::string& cause) {
        throw UsageError(fmt::format("--out {}: {}", folder.string(), cause));
    };
    if (mark.rfind(mark_start, 0) == 0) {
        const std::string found =
            mark.substr(mark_start.size(), mark.find('\n') - mark_start.size());
        refuse(other_format(found, folder_format) + ", or choose another folder");
    }
    for (const char* name :
         {"format.txt", "seed.txt", "results.csv", "index.html", "points", "running", "slurm"}) {
        if (!fs::exists(folder / name)) continue;
        refuse(fmt::format("its {} is not from a sweep; choose another folder", name));
    }
    write_whole(folder / "format.txt", mark_text());
}

}  // namespace

std::optional<std::uint64_t> kept_seed(const fs::path& folder) {
    const auto text = read_if_present(folder / "seed.txt");
    if (!text || read_if_present(folder / "format.txt") != mark_text()) return std::nullopt;
    std::uint64_t seed = 0;
    if (parse_count(text->substr(0, text->find_last_not_of(" \r\n") + 1), seed)) return seed;
    throw UsageError(fmt::format("{} holds no seed; delete it, and every point runs again",
                                 (folder / "seed.txt").string()));
}

PointStore::PointStore(fs::path folder, const Space& space)
    : folder_(std::move(folder)),
      space_(space),
      program_hash_(hash_program(space.base())),
      folder_seed_(kept_seed(folder_).value_or(space.base().seed)) {}

void PointStore::claim() {
    make_folders(folder_);
    check_mark(folder_);
    // Some shared file systems have no locks; only a lock that is held stops the sweep.
    lock_ = Descriptor(open((folder_ / "format.txt").c_str(), O_RDWR | O_CLOEXEC));
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw UsageError(fmt::format(
            "--out {}: another sweep is running there; wait for it, or choose another folder",
            folder_.string()));
    }
    write_whole(folder_ / "seed.txt", seed_text(folder_seed_));
    make_folders(folder_ / "running");
    make_folders(folder_ / "points");
}

// This comes last, because the Slurm tasks of a sweep that was killed may still use the folder.
void PointStore::tidy() const {
    std::error_code ignored;
    fs::remove_all(folder_ / "running", ignored);
}

std::string PointStore::point_folder(std::size_t point) const {
    const std::string key =
        hash_of({program_hash_, hash_options(space_.options(point), folder_seed_)});
    return "points/" + key.substr(0, key_digits);
}

bool PointStore::has(std::size_t point) const {
    return fs::exists(folder_ / point_folder(point));
}

std::optional<PointResult> PointStore::load(std::size_t point) const {
    const auto text = read_if_present(folder_ / point_folder(point) / "result.json");
    return text ? result_from_json(*text) : std::nullopt;
}

// A point that gave no report may have failed for a temporary reason, so it runs again.
bool PointStore::is_current(std::size_t point, std::map<std::string, std::string>& hashes) const {
    const fs::path kept = folder_ / point_folder(point);
    const auto result = load(point);
    const auto inputs = read_if_present(kept / "inputs.sha256");
    if (!result || !result->figures || !inputs || !fs::exists(kept / "report.json")) return false;
    if (read_if_present(kept / "seed.txt") != seed_text(space_.base().seed)) return false;
    std::istringstream entries(*inputs);
    std::string hash;
    std::string path;
    while (std::getline(entries, hash, ' ') && std::getline(entries.ignore(), path, '\0')) {
        const auto [known, is_new] = hashes.try_emplace(path);
        if (is_new) known->second = hash_of_file(path);
        if (hash != known->second || hash == "unknown") return false;
    }
    return true;
}

std::vector<std::size_t> PointStore::clear_missing() {
    std::map<std::string, std::string> hashes;
    std::vector<std::size_t> missing;
    for (std::size_t point = 0; point < space_.size(); ++point) {
        throw_if_interrupted();
        if (is_current(point, hashes)) continue;
        fs::remove_all(folder_ / point_folder(point));
        missing.push_back(point);
    }
    return missing;
}

void PointStore::run(const std::vector<std::size_t>& points, unsigned jobs,
                     const std::function<void()>& done) const {
    const auto finish = [&](std::size_t i, const Ending& ending) {
        if (!has(points[i])) {
            store_failure(points[i], ending.status,
                          ending.cause.empty() ? "its process ended early; run the sweep again"
                                               : ending.cause);
        }
        done();
    };
    for_each_in_process(
        points.size(), jobs, [&](std::size_t i) { run_here(points[i]); }, finish);
}

void PointStore::run_here(std::size_t point) const {
    close(lock_.get());  // A point must not hold the folder for a sweep that was killed.
    const ScratchFolder scratch(folder_ / "running");
    const fs::path work = scratch.path() / "point";
    make_folders(work / "files");
    redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, work / "output.txt", O_WRONLY | O_CREAT);
    redirect(STDERR_FILENO, work / "messages.txt", O_WRONLY | O_CREAT);

    const auto place = [&](const fs::path& output) {
        fs::path path = work / "files" / kept_output(output);
        make_folders(path.parent_path());
        return path;
    };
    RunOptions options = space_.options(point);
    for (const auto& [option, path] : run_outputs) {
        if (!(options.*path).empty()) options.*path = place(options.*path);
    }
    const fs::path named_report = std::exchange(options.report, work / "report.json");
    options.is_quiet = true;
    // Each hash is taken before the file is read, so a change during the run counts as one.
    std::map<std::string, std::string> inputs;
    RunTaps taps;
    taps.firmware_outputs = work / "files";
    taps.place_capture = place;
    taps.sweep_point = describe(space_, point);
    taps.on_input = [&](const fs::path& path) {
        if (inputs.count(path) == 0) inputs[path] = hash_of_file(path);
    };

    PointResult result;
    try {
        const RunResult outcome = cryptovp::run(options, taps);
        if (!named_report.empty()) copy_report(options.report, named_report);
        result = result_of(outcome, work);
    } catch (const std::exception& failure) {
        result = {exit_status::bad_usage, message_of(failure), {}};
        print_error(result.reason);
    }
    throw_if_interrupted();
    std::string list;  // As `sha256sum --zero` writes it.
    for (const auto& [path, hash] : inputs) list += fmt::format("{}  {}{}", hash, path, '\0');
    write_whole(work / "inputs.sha256", list);
    write_whole(work / "seed.txt", seed_text(options.seed));
    if (fs::is_empty(work / "files")) fs::remove(work / "files");
    publish(point, work, result);
}

void PointStore::store_failure(std::size_t point, int status, const std::string& reason) const {
    const ScratchFolder scratch(folder_ / "running");
    fs::create_directory(scratch.path() / "point");
    publish(point, scratch.path() / "point", {status, reason, {}});
}

void PointStore::publish(std::size_t point, const fs::path& work, const PointResult& result) const {
    write_whole(work / "result.json", result_to_json(result));
    // A job of a sweep that was killed may have finished the same point first.
    std::error_code error;
    fs::rename(work, folder_ / point_folder(point), error);
    if (error && !has(point)) throw cannot_write(folder_ / point_folder(point), error.value());
}

}  // namespace cryptovp::explore
