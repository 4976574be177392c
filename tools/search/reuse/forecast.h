#pragma once

#include <cstdint>
#include <filesystem>

#include "tools/search/solve/goal.h"

namespace framelock::search {

// Says whether a replay's inputs are likely to reach a goal. The likeliest comes first.
enum class Forecast : std::uint8_t { wins, may_win, loses };

// Reads the replay's golden, which is far quicker than playing it. This only orders the replays,
// and proves nothing. One whose golden is missing, cannot tell, or wins too late, may win.
Forecast forecast(const std::filesystem::path& replay, const Goal& goal,
                  const formats::Columns& columns);

// Reads only the golden's last rows, where most wins are, so a long one takes no longer.
bool ends_in_win(const std::filesystem::path& replay, const Goal& goal,
                 const formats::Columns& columns);

}  // namespace framelock::search
