#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tools/search/grow/grow.h"
#include "tools/verify/verify.h"

namespace framelock::search {

// No suite takes a file with this ending for a test.
inline constexpr std::string_view failing_ending = ".failing";

struct SavedReplay {
  std::filesystem::path path;
  bool is_new = true;  // or else an earlier search has kept the same failure there
  std::optional<verify::Verdict> refusal = {};  // of `bless`
};

// Writes each replay into the folder under a name that is free, and blesses it. A failure gets the
// ending above, and so does a replay that `bless` refuses. Throws InputError.
std::vector<SavedReplay> save_grown(std::span<const GrownReplay> replays,
                                    const std::filesystem::path& folder, int jobs);

}  // namespace framelock::search
