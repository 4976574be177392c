#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "tools/machines/loader/loader.h"
#include "tools/machines/playhead.h"
#include "tools/verify/screens/screen_golden.h"

namespace framelock::verify {

// Returns whether the game file or the replay asks for any picture.
bool has_pictures(const machines::Playable& playable);

// Takes a picture of each frame that is asked for, and draws no other. It throws InputError past
// `max_pictures`.
class ScreenSchedule {
 public:
  using Sink = std::function<void(std::uint32_t frame, const Picture&)>;

  ScreenSchedule(const machines::Playable& playable, machines::Playhead& playhead, Sink sink);

  void after_frame() {
    if (period_ != 0 && playhead_.frame() % period_ == 0) take();
  }

  void after_last_frame() {
    if (period_ != 0) take();
  }

  // Takes the present frame, unless it has been taken.
  void take();

 private:
  void check_count(std::size_t pictures) const;

  const formats::Replay& replay_;
  machines::Playhead& playhead_;
  Sink sink_;
  std::uint32_t period_;  // frames
  std::optional<std::uint32_t> last_frame_;
  std::size_t taken_ = 0;
};

}  // namespace framelock::verify
