#pragma once

#include "tools/cli/command.h"

namespace framelock::cli {

void add_view_command(Commands& commands);
void add_tuning_commands(Commands& commands);  // feel and sweep
void add_solve_command(Commands& commands);
void add_repair_command(Commands& commands);
void add_fuzz_command(Commands& commands);
void add_cut_command(Commands& commands);

inline void add_workbench_commands(Commands& commands) {
  add_view_command(commands);
  add_tuning_commands(commands);
  add_solve_command(commands);
  add_repair_command(commands);
  add_fuzz_command(commands);
  add_cut_command(commands);
}

}  // namespace framelock::cli
