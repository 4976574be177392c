#pragma once

#include "tools/cli/command.h"

namespace framelock::cli {

void add_suite_commands(Commands& commands);  // verify and bless
void add_review_command(Commands& commands);
void add_init_command(Commands& commands);
void add_file_commands(Commands& commands);  // run, diff, pack and level
void add_why_command(Commands& commands);
void add_watches_command(Commands& commands);
void add_view_command(Commands& commands);
void add_debug_command(Commands& commands);
void add_coverage_command(Commands& commands);
void add_profile_command(Commands& commands);
void add_tuning_commands(Commands& commands);  // feel and sweep
void add_solve_command(Commands& commands);
void add_repair_command(Commands& commands);
void add_fuzz_command(Commands& commands);
void add_replay_commands(Commands& commands);  // cut and import

}  // namespace framelock::cli
