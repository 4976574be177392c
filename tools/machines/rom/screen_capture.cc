#include "tools/machines/rom/screen_capture.h"

#include <algorithm>

namespace framelock::machines {
using emulator::SyncRule;

ScreenCapture::ScreenCapture(TunedPointer game)
    : runner_(game, /*draws=*/false),
      painter_(std::move(game), /*draws=*/true, /*has_cable=*/false) {
  for (std::size_t seat = 0; seat < painter_.seats(); ++seat)
    painter_.consoles()[seat].on_sync([] { return true; });
}

std::vector<Screen> ScreenCapture::capture(const Moment& moment) {
  load_painters(moment);
  std::vector<Screen> screens;
  for (std::size_t seat = 0; seat < painter_.seats(); ++seat) {
    emulator::Console& console = painter_.consoles()[seat];
    // Under "frame" the game may be anywhere in its work, so it must run on.
    if (runner_.rom().sync.kind == SyncRule::Kind::frame) {
      console.run_frame();
    } else {
      console.draw_still();
    }
    const auto picture = console.picture();
    screens.push_back(
        {emulator::screen_width, emulator::screen_height, {picture.begin(), picture.end()}});
  }
  return screens;
}

void ScreenCapture::load_painters(const Moment& moment) {
  emulator::ByteView snapshot = moment.snapshot;
  const SyncRule::Kind kind = runner_.rom().sync.kind;
  // A tick function is often the one that waits for the vertical blank, and only then shows the
  // work.
  const std::uint32_t ticks = moment.ticks + (kind == SyncRule::Kind::call ? 1 : 0);
  const bool is_lone = runner_.seats() == 1;
  if (is_lone && ticks == moment.ticks) return painter_.load(snapshot);

  runner_.load(snapshot);
  std::vector<emulator::Bytes> consoles(runner_.seats());
  while (std::ranges::any_of(consoles, &emulator::Bytes::empty)) {
    runner_.run_frame([&](std::size_t seat) -> std::optional<sim::Pad> {
      const sim::Pad pad = moment.keypad(runner_, seat);
      if (runner_.ticks(seat) != ticks) return pad;
      runner_.console(seat).save(consoles[seat]);
      return is_lone ? std::nullopt : std::optional(pad);
    });
    if (!runner_.consoles().failure()) continue;
    for (std::size_t seat = 0; seat < consoles.size(); ++seat) {
      if (consoles[seat].empty()) runner_.console(seat).save(consoles[seat]);
    }
  }
  for (std::size_t seat = 0; seat < consoles.size(); ++seat) {
    emulator::ByteView bytes = consoles[seat];
    painter_.consoles()[seat].load(bytes);
  }
}

}  // namespace framelock::machines
