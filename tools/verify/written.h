#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/observe/blame.h"
#include "tools/observe/recent_play.h"
#include "tools/verify/comparison.h"

namespace framelock::verify {

// Holds the last write of one column on a frame that failed. Its text is not safe to print.
struct Written {
  std::string column;
  std::optional<observe::Blame> blame = {};  // empty if there was none
  std::string part = {};                     // of a digest, such as "[2].x"
  std::string from = {};
  std::string to = {};
  bool is_by_dma = false;
  bool has_moved = false;  // a pointer that leads to it has changed
};

// Follows a playhead of a ROM, and plays its last frame again if that fails.
class WriteFinder {
 public:
  // The playhead stands before its first frame, and must outlive this.
  WriteFinder(const machines::GamePointer& game, const machines::Playhead& playhead)
      : game_(game), playhead_(playhead), recent_(game, playhead) {}

  void add(const formats::Step& step) { recent_.add(step); }

  // These leave out columns that are in no memory, such as `status`.
  std::vector<Written> find(const Divergence& divergence) const;
  std::vector<Written> find(const std::string& subject) const;  // as a condition names it

 private:
  std::vector<Written> find(std::size_t seat, std::span<const std::string> names) const;

  machines::GamePointer game_;
  const machines::Playhead& playhead_;
  observe::RecentPlay recent_;
};

}  // namespace framelock::verify
