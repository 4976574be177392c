#pragma once

#include <string>

#include "tools/cli/command.h"

namespace framelock::cli {

std::string man_page(const Program& program);
std::string bash_completion(const Program& program);

}  // namespace framelock::cli
