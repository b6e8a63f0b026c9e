#include <fmt/format.h>

#include "models/core/errors.h"
#include "platform/blocks/groupsig/keys/group_folder.h"
#include "platform/cli/commands.h"
#include "platform/support/messages.h"

namespace cryptovp {
namespace {

using groupsig::GroupFolder;
using groupsig::quoted_unless_secret;

constexpr const char* seed_help = "Make the same keys every time; they are then no secret";

int report(const GroupFolder::Paths& paths) {
    for (const auto& path : paths) fmt::print("wrote {}\n", printable(path.string()));
    return 0;
}

int set_up(CommandLine& line, const Arguments& arguments) {
    line.operands(1, 1)
        .option("level", "standard|high", "Moduli of 1,024 or 2,048 bits (default: standard)")
        .option("variant", "NAME",
                "traceable (default), or published, whose members can sign untraceably")
        .option("seed", "N", seed_help);
    if (!line.parse(arguments)) return 0;
    const groupsig::Level level =
        groupsig::find_level(line.choice("level", {"standard", "high"}),
                             line.choice("variant", {"traceable", "published"}));
    groupsig::Random random(line.count("seed"));
    return report(GroupFolder(line.operands()[0]).set_up(level, random));
}

int join(CommandLine& line, const Arguments& arguments) {
    if (!line.operands(2, 2).option("seed", "N", seed_help).parse(arguments)) return 0;
    groupsig::Random random(line.count("seed"));
    return report(GroupFolder(line.operands()[0]).join(line.operands()[1], random));
}

int open(CommandLine& line, const Arguments& arguments) {
    if (!line.operands(1, SIZE_MAX).takes_firmware_arguments().parse(arguments)) return 0;
    Arguments given(line.operands().begin() + 1, line.operands().end());
    given.insert(given.end(), line.firmware_arguments().begin(), line.firmware_arguments().end());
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
        line.fail("open takes message and signature, not " + quoted_unless_secret(name));
    }
    const groupsig::Bytes message = words.bytes("message");
    const groupsig::Opening opening =
        GroupFolder(line.operands()[0]).open(message, words.bytes("signature"));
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
    return report(GroupFolder(line.operands()[0]).revoke(line.operands()[1]));
}

int update(CommandLine& line, const Arguments& arguments) {
    if (!line.operands(2, 2).parse(arguments)) return 0;
    const GroupFolder::Paths paths = GroupFolder(line.operands()[0]).update(line.operands()[1]);
    if (paths.empty()) fmt::print("the key of {} is up to date\n", printable(line.operands()[1]));
    return report(paths);
}

struct Action {
    const char* name;
    const char* usage;
    const char* summary;
    const char* description;
    int (*function)(CommandLine&, const Arguments&);
};

constexpr Action actions[] = {
    {"setup", "DIR [options]", "Make a group",
     "Makes a group: its public key and three secret keys.", set_up},
    {"join", "DIR NAME [options]", "Admit a member", "Admits a member, and writes their key.",
     join},
    {"open", "DIR ARGUMENT...", "Name the member who made a signature",
     "Names the signer. The arguments are message=HEX or message_file=FILE, and signature=HEX or\n"
     "signature_file=FILE; @FILE reads more. The status is 1 if no member made the signature.",
     open},
    {"revoke", "DIR NAME", "Remove a member",
     "Removes a member, and writes the next epoch's public key.", revoke},
    {"update", "DIR NAME", "Renew a member's key after a revocation",
     "Writes a remaining member's key for the last epoch.", update},
};

void print_help() {
    fmt::print(
        "Usage: cryptovp groupsig ACTION DIR ...\n\n"
        "Keeps a signature group's keys in the folder DIR. No file is ever written over.\n"
        "Sign and verify with: cryptovp run groupsig -- help\n\nActions:\n");
    for (const Action& action : actions) {
        print_help_row(fmt::format("{} {}", action.name, action.usage), action.summary);
    }
    fmt::print("\nOptions:\n");
    print_help_row("--help", "Show this help; after an action, show that action's");
}

int groupsig_command(const Arguments& arguments) {
    const std::string name = arguments.empty() ? "" : arguments.front();
    for (const Action& action : actions) {
        if (name != action.name) continue;
        CommandLine line("groupsig " + name, action.usage, action.description);
        return action.function(line, {arguments.begin() + 1, arguments.end()});
    }
    if (name == "--help" || name == "-h" || name == "help") {
        print_help();
        return 0;
    }
    throw UsageError(fmt::format(
        "{}; choose setup, join, open, revoke or update (see cryptovp groupsig --help)",
        name.empty() ? "ACTION is missing" : "unknown action: " + quoted_unless_secret(name)));
}

const BlockCommand command({"groupsig", "Make and manage the keys of a signature group",
                            groupsig_command});

}  // namespace
}  // namespace cryptovp
