#include "tools/machines/rom/screen_capture.h"

#include <algorithm>

namespace framelock::machines {

std::vector<Screen> ScreenCapture::capture(const Moment& moment) {
  emulator::ByteView snapshot = moment.snapshot;
  runner_.load(snapshot);
  std::vector<Screen> screens(runner_.seats());
  std::vector<int> frames_left(runner_.seats());
  const auto is_missing = [](const Screen& each) { return each.pixels.empty(); };
  while (std::ranges::any_of(screens, is_missing)) {
    runner_.run_frame([&](std::size_t seat) {
      if (runner_.ticks(seat) == moment.ticks) frames_left[seat] = frames_until_shown(seat);
      return moment.keypad(runner_, seat);
    });
    const bool has_failed = runner_.consoles().failure().has_value();
    for (std::size_t seat = 0; seat < screens.size(); ++seat) {
      if (--frames_left[seat] == 0 || (has_failed && is_missing(screens[seat])))
        screens[seat] = screen(seat);
    }
  }
  return screens;
}

Screen ScreenCapture::screen(std::size_t seat) const {
  const auto picture = runner_.console(seat).picture();
  return {emulator::screen_width, emulator::screen_height, {picture.begin(), picture.end()}};
}

// A tick function is often the one that waits for the vertical blank, and only then shows the work.
int ScreenCapture::frames_until_shown(std::size_t seat) const {
  const bool is_call = runner_.rom().sync.kind == emulator::SyncRule::Kind::call;
  return runner_.console(seat).is_in_vertical_blank() && !is_call ? 1 : 2;
}

}  // namespace framelock::machines
