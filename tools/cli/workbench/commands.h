#pragma once

#include "tools/cli/command.h"

namespace framelock::cli {

void add_view_command(Commands& commands);
void add_tuning_commands(Commands& commands);  // feel and sweep
void add_search_commands(Commands& commands);  // solve, repair and fuzz

inline void add_workbench_commands(Commands& commands) {
  add_view_command(commands);
  add_tuning_commands(commands);
  add_search_commands(commands);
}

}  // namespace framelock::cli
