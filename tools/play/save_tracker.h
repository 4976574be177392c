#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace framelock::play {

// Follows what a game writes to a player's save RAM, so that a save which does not change is never
// written.
class SaveTracker {
 public:
  // `file` is the save that the console starts with.
  explicit SaveTracker(std::string file) : file_(std::move(file)) {}

  void update(std::string_view chip) {
    // A file may be shorter than its chip, whose rest is blank, or longer, with a clock's state.
    const std::size_t shared = std::min(chip.size(), file_.size());
    const bool is_same = file_.starts_with(chip.substr(0, shared)) &&
                         chip.find_first_not_of('\xFF', shared) == std::string_view::npos;
    if (is_same) return;
    file_.replace(0, shared, chip);
    has_progress_ = true;
  }

  bool has_progress() const { return has_progress_; }
  const std::string& file() const { return file_; }

 private:
  std::string file_;
  bool has_progress_ = false;
};

}  // namespace framelock::play
