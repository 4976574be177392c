#pragma once

#include "tools/cli/command.h"

namespace framelock::cli {

void add_suite_commands(Commands& commands);  // verify and bless
void add_review_command(Commands& commands);
void add_init_command(Commands& commands);
void add_file_commands(Commands& commands);  // run, diff and pack
void add_level_command(Commands& commands);
void add_watches_command(Commands& commands);

}  // namespace framelock::cli
