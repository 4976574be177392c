#pragma once

#include "tools/cli/command.h"

namespace framelock::cli {

void add_solve_command(Commands& commands);

inline void add_workbench_commands(Commands& commands) { add_solve_command(commands); }

}  // namespace framelock::cli
