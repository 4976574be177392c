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
#include "tools/verify/review/rebuild.h"
#include "tools/verify/review/weakening.h"
#include "tools/verify/verify.h"

namespace framelock::review {

// Describes what has become of one replay.
struct Change {
  enum class Kind : std::uint8_t { unreadable, outcome, moved, screens, added, skipped, none };

  verify::Verdict verdict;  // against its old golden
  bool is_new = false;
  std::optional<machines::Fault> old_fault;  // of the old build, where that stands for the goldens
  std::optional<report::Retune> retune;
  std::filesystem::path game_file;  // empty for the built-in physics
  // The old golden had these and the game still has them, but today's golden lacks them.
  std::vector<std::string> columns_cut_from_golden;

  Kind kind() const;
};

using WeakenedFiles = std::map<std::filesystem::path, Weakenings>;

struct Review {
  std::string base;             // the revision as the user named it, or else the old build
  std::string commit;           // empty if there is no revision
  std::vector<Change> changes;  // one for each replay
  BaseRevision::Absent absent;
  WeakenedFiles weakened;
  std::string old_elf;
  std::optional<Rebuild> rebuild;  // since `old_elf`
};

// A Runner runs the check of the replay at an index, with an observer or null, on any thread.
using Check = std::function<verify::Verdict(verify::RowObserver*)>;
using Runner = std::function<verify::Verdict(std::size_t, const Check&)>;

// Plays each replay against the golden that it had at the base. It writes nothing.
std::vector<Change> compare(std::span<const std::filesystem::path> replays,
                            const BaseRevision& base, machines::Loader& loader, int jobs,
                            const Runner& run);

// Returns each replay in both builds, or nothing for one that is unreadable or of no ROM. Throws
// InputError if none is of a ROM, or the old build is another game, or a build has no line table.
std::vector<std::optional<BuildPair>> pair_builds(std::span<const std::filesystem::path> replays,
                                                  observe::OldBuild& old, machines::Loader& loader);

// Plays each replay against its run in the old build, and skips those of other kinds of game.
std::vector<Change> compare(std::span<const std::filesystem::path> replays, observe::OldBuild& old,
                            machines::Loader& loader, int jobs, const Runner& run);

}  // namespace framelock::review
