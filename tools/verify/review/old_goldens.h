#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tools/machines/loader/loader.h"

namespace framelock::review {

// Locates the files that stand for what a replay used to do. A path is empty if there is none.
struct OldGoldens {
  std::filesystem::path trace = {};
  std::filesystem::path screens = {};
  std::string origin = {};        // which messages put before the name of today's golden
  bool may_be_cut_since = false;  // today's golden may have fewer columns
  std::optional<machines::Fault> fault = {};  // which left the old build without goldens
};

// Plays the old build, and writes what `bless` would have into `folder`. There are no goldens if
// the replay needs something that the old build lacks.
OldGoldens record_goldens(const machines::Playable& old, const std::filesystem::path& folder);

}  // namespace framelock::review
