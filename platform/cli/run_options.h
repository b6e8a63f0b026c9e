// The options that `run` shares with the commands that are built on it.
#pragma once

#include "platform/cli/command_line.h"
#include "platform/soc/configuration.h"
#include "platform/soc/run.h"

namespace cryptovp {

// --config and --set.
void add_settings_options(CommandLine& line);
Configuration read_configuration(const CommandLine& line);

// Those two, FIRMWARE, the words, and all the rest.
void add_run_options(CommandLine& line);
RunOptions read_run_options(const CommandLine& line);

}  // namespace cryptovp
