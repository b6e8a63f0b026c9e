#include <fmt/core.h>

#include "models/core/errors.h"
#include "platform/cli/commands.h"
#include "platform/groupsig/group_folder.h"
#include "platform/host/messages.h"

namespace cryptovp {
namespace {

using groupsig::GroupFolder;

constexpr const char* seed_help = "Make the same keys every time; they are then no secret";

int report(const GroupFolder::Paths& paths) {
    for (const auto& path : paths) fmt::print("wrote {}\n", printable(path.string()));
    return 0;
}

GroupFolder folder_of(const CommandLine& line) {
    if (line.operands()[0].empty()) line.fail("the folder's name is empty");
    return GroupFolder(line.operands()[0]);
}

int set_up(CommandLine& line, const Arguments& arguments) {
    line.operands(1, 1)
        .option("level", "NAME", "standard (1,024 bits; the default) or high (2,048 bits)")
        .option("seed", "N", seed_help);
    if (!line.parse(arguments)) return 0;
    const auto* level = groupsig::find_level(line.has("level") ? line.text("level") : "standard");
    if (level == nullptr) line.fail("--level is standard or high");
    groupsig::Random random(line.count("seed"));
    return report(folder_of(line).set_up(*level, random));
}

int join(CommandLine& line, const Arguments& arguments) {
    if (!line.operands(2, 2).option("seed", "N", seed_help).parse(arguments)) return 0;
    groupsig::Random random(line.count("seed"));
    return report(folder_of(line).join(line.operands()[1], random));
}

int open(CommandLine& line, const Arguments& arguments) {
    if (!line.operands(1, SIZE_MAX).takes_words().parse(arguments)) return 0;
    Arguments given(line.operands().begin() + 1, line.operands().end());
    given.insert(given.end(), line.words().begin(), line.words().end());
    groupsig::KeyWords words("groupsig open");
    for (const std::string& word : given) {
        if (word.rfind('@', 0) == 0) {
            words.add_file(word.substr(1));
        } else {
            words.add(word);
        }
    }
    for (const std::string& name : words.names()) {
        if (name == "message" || name == "message_file" || name == "signature" ||
            name == "signature_file") {
            continue;
        }
        line.fail("open takes message and signature, not " + name);
    }
    const groupsig::Bytes message = words.bytes("message");
    const groupsig::Opening opening = folder_of(line).open(message, words.bytes("signature"));
    if (!opening.fault.empty()) {
        fmt::print("valid=0 reason={}\n", opening.fault);
    } else if (!opening.member) {
        fmt::print("valid=1 epoch={} reason=unknown-member\n", opening.epoch);
    } else {
        fmt::print("valid=1 epoch={} member={}\n", opening.epoch, printable(*opening.member));
    }
    return opening.member ? 0 : 1;
}

int revoke(CommandLine& line, const Arguments& arguments) {
    if (!line.operands(2, 2).parse(arguments)) return 0;
    return report(folder_of(line).revoke(line.operands()[1]));
}

int update(CommandLine& line, const Arguments& arguments) {
    if (!line.operands(2, 2).parse(arguments)) return 0;
    const GroupFolder::Paths paths = folder_of(line).update(line.operands()[1]);
    if (paths.empty()) fmt::print("the key of {} is up to date\n", printable(line.operands()[1]));
    return report(paths);
}

struct Action {
    const char* name;
    const char* usage;
    const char* summary;
    int (*function)(CommandLine&, const Arguments&);
};

constexpr Action actions[] = {
    {"setup", "DIR [options]", "Makes a group: its public key and three secret keys.", set_up},
    {"join", "DIR NAME [options]", "Admits a member, and writes their key.", join},
    {"open", "DIR message=HEX signature=HEX",
     "Names the signer, or exits with 1. Takes @FILE and message_file= too.", open},
    {"revoke", "DIR NAME", "Removes a member, and writes the next epoch's public key.", revoke},
    {"update", "DIR NAME", "Writes a remaining member's key for the last epoch.", update},
};

}  // namespace

int groupsig_command(const Arguments& arguments) {
    const std::string name = arguments.empty() ? "" : arguments.front();
    for (const Action& action : actions) {
        if (name != action.name) continue;
        CommandLine line("groupsig " + name, action.usage, action.summary);
        return action.function(line, {arguments.begin() + 1, arguments.end()});
    }
    if (name != "--help" && name != "-h" && name != "help") {
        throw UsageError(
            "groupsig needs setup, join, open, revoke or update; see 'cryptovp groupsig --help'");
    }
    fmt::print(
        "Usage: cryptovp groupsig ACTION DIR ...\n\n"
        "Keeps a signature group's keys in the folder DIR. No file is ever written over.\n"
        "Sign and verify with: cryptovp run groupsig -- help\n\nActions:\n");
    for (const Action& action : actions) {
        fmt::print("  {} {}\n      {}\n", action.name, action.usage, action.summary);
    }
    return 0;
}

}  // namespace cryptovp
