#include "tools/play/web/page_environment.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace framelock::web {

// A browser would rename a download with other characters, and the replay would lose its files.
void PageEnvironment::begin(std::string_view title, std::string save) {
  constexpr std::size_t longest_stem = 32;
  stem_ = title.substr(0, longest_stem);
  std::ranges::replace_if(
      stem_, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  save_ = std::move(save);
  take_name_.clear();
  pad_.forget_taps();
}

Recording PageEnvironment::recording_of(const play::Take& take) {
  if (take_name_.empty()) {
    const std::string time = page_.calendar_time();
    takes_at_that_time_ = std::exchange(last_time_, time) == time ? takes_at_that_time_ + 1 : 1;
    take_name_ = fmt::format("{}-{}", stem_, time);
    if (takes_at_that_time_ > 1) take_name_ += fmt::format("-{}", takes_at_that_time_);
    frames_stored_ = 0;
  }
  return Recording::of(take, take_name_);
}

void PageEnvironment::store_replay(play::Take take, Copy copy) {
  const bool is_final = copy == Copy::final;
  if (!is_final && (take.frames == frames_stored_ || !drafts_.is_due(now()))) return;
  page_.store_recording(recording_of(take), is_final);
  frames_stored_ = take.frames;
  if (is_final) take_name_.clear();
}

void PageEnvironment::store_save(std::string save, Copy /*copy*/) {
  if (save == save_) return;
  save_ = std::move(save);
  page_.store_save(save_);
}

}  // namespace framelock::web
