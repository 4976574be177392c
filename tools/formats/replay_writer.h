#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "tools/formats/replay_draft.h"

namespace framelock::formats {

using LevelReader = std::function<LevelFile(const std::filesystem::path&)>;

// The folder of a replay on a disk. A file that is added never replaces another.
class DiskFolder final : public ReplayFolder {
 public:
  // `read_level` is needed only to name a level.
  explicit DiskFolder(Path replay, LevelReader read_level = {})
      : replay_(std::move(replay)), read_level_(std::move(read_level)) {}

  Path path_to(const Path& file) const override;
  Path find_or_add(std::string_view ending, const std::function<bool(const Path&)>& test,
                   std::string_view bytes) override;
  std::string read_save(const Path& file) const override;
  LevelFile read_level(const Path& file) const override { return read_level_(file); }
  sim::Tuning read_tuning(const Path& file) const override;

 private:
  Path replay_;
  LevelReader read_level_;
};

// Writes the replay, and beside it any level or tuning that no file holds. Returns the level and
// tuning files that were so chosen. `read_level` tells whether a file still holds the level.
std::vector<std::filesystem::path> save_replay(const ReplayDraft& draft,
                                               const std::filesystem::path& path,
                                               const LevelReader& read_level);

}  // namespace framelock::formats
