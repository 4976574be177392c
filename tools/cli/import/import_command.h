#pragma once

#include "tools/cli/command.h"

namespace framelock::cli {

void add_import_command(Commands& commands);

}  // namespace framelock::cli
