#include "tests/system/pairing/workload.h"

#include <regex>
#include <sstream>
#include <stdexcept>

namespace cryptovp::test {
namespace {

Words split(const std::string& text, char separator) {
    Words parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

mpz_class from_hex_text(const std::string& text) {
    return mpz_class(text.substr(text.rfind("0x", 0) == 0 ? 2 : 0), 16);
}

}  // namespace

uint64_t PairingRun::figure(const std::string& json_pointer) const {
    return report.at(nlohmann::json::json_pointer(json_pointer));
}

Numbers PairingRun::result(size_t job) const {
    const std::string name = "result=";
    const std::string& line = lines.at(job);
    if (line.rfind(name, 0) != 0) throw std::runtime_error("no result: " + line);
    Numbers numbers;
    for (const std::string& item : split(line.substr(name.size()), ',')) {
        numbers.push_back(from_hex_text(item));
    }
    return numbers;
}

PairingRun run_pairing(const Words& jobs, const Words& options) {
    const Folder folder;
    std::string text;
    for (const std::string& job : jobs) text += job + "\n";
    folder.write("jobs", text);
    Words arguments{"run", "pairing", "--report", "report.json"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    arguments.insert(arguments.end(), {"--", "jobs=jobs"});
    const Finished finished = folder.cryptovp(arguments);
    if (finished.status > 2) throw std::runtime_error(finished.err);
    return {finished.status, split(finished.out, '\n'),
            nlohmann::json::parse(folder.read("report.json"))};
}

Numbers numbers_of(const nlohmann::json& value, size_t zeros) {
    if (value.is_null()) return Numbers(zeros);
    if (value.is_string()) return {from_hex_text(value)};
    Numbers numbers;
    for (const nlohmann::json& item : value) {
        const Numbers inner = numbers_of(item);
        numbers.insert(numbers.end(), inner.begin(), inner.end());
    }
    return numbers;
}

std::string list_of(const Numbers& numbers) {
    std::string text;
    for (const mpz_class& number : numbers) text += (text.empty() ? "" : ",") + number.get_str(16);
    return text;
}

bool matches(const std::string& text, const std::string& pattern) {
    return std::regex_search(text, std::regex(pattern));
}

}  // namespace cryptovp::test
