#pragma once

#include <string>

#include "tools/formats/replay_writer.h"
#include "tools/search/fuzz/fuzz.h"

namespace framelock::search {

// Returns one line, without its newline.
std::string describe(const Violation& violation);

// Returns the violation, and then the input lines that lead to it.
std::string describe(const Finding& finding, int player_count);

// Makes `draft` a replay of the finding. For a --never it ends in an `expect` that it breaks, so it
// fails until the fault is mended.
void fill_draft(formats::ReplayDraft& draft, const Finding& finding);

}  // namespace framelock::search
