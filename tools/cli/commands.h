#pragma once

#include "tools/cli/command.h"

namespace framelock::cli {

void add_suite_commands(Commands& commands);  // verify and bless
void add_file_commands(Commands& commands);   // init, run, diff, level and pack

}  // namespace framelock::cli
