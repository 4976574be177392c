#include "tools/machines/rom/camera.h"

#include <algorithm>

namespace framelock::machines {

std::vector<Screen> Camera::film(const Cue& cue) {
  emulator::ByteView snapshot = cue.snapshot;
  rig_.load(snapshot);
  std::vector<Screen> screens(rig_.seats());
  std::vector<int> frames_left(rig_.seats());
  const auto is_missing = [](const Screen& each) { return each.pixels.empty(); };
  try {
    while (std::ranges::any_of(screens, is_missing)) {
      rig_.run_frame([&](std::size_t seat) {
        if (rig_.ticks(seat) == cue.ticks) frames_left[seat] = frames_until_shown(seat);
        return cue.deal(rig_, seat);
      });
      for (std::size_t seat = 0; seat < screens.size(); ++seat) {
        if (--frames_left[seat] == 0) screens[seat] = screen(seat);
      }
      rig_.check_progress();
    }
  } catch (const Fault&) {
    for (std::size_t seat = 0; seat < screens.size(); ++seat) {
      if (is_missing(screens[seat])) screens[seat] = screen(seat);
    }
  }
  return screens;
}

Screen Camera::screen(std::size_t seat) const {
  const auto picture = rig_.console(seat).picture();
  return {emulator::Console::width, emulator::Console::height, {picture.begin(), picture.end()}};
}

// A tick function is often the one that waits for the vertical blank, and only then shows the work.
int Camera::frames_until_shown(std::size_t seat) const {
  const bool is_call = rig_.rom().sync.kind == emulator::SyncRule::Kind::call;
  return rig_.console(seat).is_in_vertical_blank() && !is_call ? 1 : 2;
}

}  // namespace framelock::machines
