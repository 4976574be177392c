#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/verify/report/retune.h"
#include "tools/verify/review/base.h"
#include "tools/verify/review/weakening.h"
#include "tools/verify/verify.h"

namespace framelock::review {

// Describes what has become of one replay.
struct Change {
  enum class Kind : std::uint8_t { unreadable, outcome, moved, screens, added, skipped, none };

  verify::Verdict verdict;  // against its old golden
  bool is_new = false;
  std::optional<report::Retune> retune;
  std::filesystem::path game_file;  // empty for the built-in physics
  // The old golden had these and the game still has them, but today's golden lacks them.
  std::vector<std::string> columns_cut_from_golden;

  Kind kind() const;
};

using WeakenedFiles = std::map<std::filesystem::path, Weakenings>;

struct Review {
  std::string base;  // as the user named it
  std::string commit;
  std::vector<Change> changes;  // one for each replay
  BaseRevision::Absent absent;
  WeakenedFiles weakened;
};

// A Runner runs the check of the replay at an index, with an observer or null, on any thread.
using Check = std::function<verify::Verdict(verify::RowObserver*)>;
using Runner = std::function<verify::Verdict(std::size_t, const Check&)>;

// Plays each replay against the golden that it had at the base. It writes nothing.
std::vector<Change> compare(std::span<const std::filesystem::path> replays,
                            const BaseRevision& base, machines::Loader& loader, int jobs,
                            const Runner& run);

}  // namespace framelock::review
