#include "tools/play/remote/rom_script.h"

#include <fmt/core.h>

#include <algorithm>

#include "net/protocol/match.h"
#include "tools/base/error.h"
#include "tools/machines/playhead.h"

namespace framelock::play {
namespace {

std::vector<sim::Pads> pads_by_tick(const machines::Playable& script) {
  const formats::Replay& replay = script.replay;
  if (replay.inputs.frames() > protocol::max_match_frames) {
    throw InputError(replay.path,
                     fmt::format("a game lasts at most {} frames", protocol::max_match_frames));
  }
  std::vector<sim::Pads> pads;
  bool waits = false;
  replay.for_each_step([&](const formats::Step& step) {
    if (const auto* set = std::get_if<formats::Set>(&step)) {
      throw InputError(replay.path, set->line,
                       "only pads travel, so a room cannot play 'set' lines");
    }
    if (const auto* hold = std::get_if<formats::Hold>(&step)) {
      pads.insert(pads.end(), hold->frames, hold->pads);
    }
    waits = waits || std::holds_alternative<formats::Wait>(step);
  });
  if (!waits) return pads;

  pads.clear();
  machines::Playhead playhead(script.game);
  playhead.check_lines(replay.for_each_step, replay.path);
  replay.for_each_step([&](const formats::Step& step) {
    playhead.perform(step, replay.path,
                     [&](const formats::Hold& hold) { pads.push_back(hold.pads); });
  });
  return pads;
}

}  // namespace

std::vector<sim::Pads> pads_by_video_frame(const machines::Playable& script,
                                           const importer::LinkedRom& rom,
                                           std::span<const std::string> saves) try {
  const std::vector<sim::Pads> ticks = pads_by_tick(script);
  const auto consoles = rom.switch_on(saves);
  for (std::size_t seat = 0; seat < consoles->seats(); ++seat) consoles->set_drawn(seat, false);
  const auto is_over = [&] {
    const importer::Ticks read = importer::ticks_of(*consoles);
    return *std::min_element(read.begin(), read.begin() + std::ssize(saves)) >= ticks.size();
  };

  std::vector<sim::Pads> frames;
  while (!is_over() && frames.size() < protocol::max_match_frames) {
    const importer::Ticks next = importer::ticks_of(*consoles);
    sim::Pads& pads = frames.emplace_back();
    for (std::size_t seat = 0; seat < saves.size(); ++seat) {
      if (next[seat] < ticks.size()) pads[seat] = ticks[next[seat]][seat];
    }
    std::optional<std::uint32_t> lost_tick;
    consoles->run_frame([&](std::size_t seat, std::uint32_t tick) {
      if (!lost_tick && tick < ticks.size() && ticks[tick][seat] != pads[seat]) lost_tick = tick;
      return pads[seat];
    });
    if (lost_tick) {
      throw InputError(script.replay.path,
                       fmt::format("frame {} changes buttons within one video frame, which a room "
                                   "cannot do; choose a tick that comes once in each",
                                   *lost_tick + 1));
    }
    if (const auto complaint = consoles->complaint()) throw machines::Fault(*complaint);
  }
  return frames;
} catch (const machines::Fault& fault) {
  throw InputError(script.replay.path,
                   fmt::format("it cannot be played through: {}", fault.what()));
}

}  // namespace framelock::play
