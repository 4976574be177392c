#include "tools/play/desktop/room_script.h"

#include <fmt/core.h>

#include <algorithm>

#include "net/protocol/match.h"
#include "tools/base/error.h"

namespace framelock::play {
namespace {

machines::InputTrack track_of(const machines::Playable& script) {
  const formats::Replay& replay = script.replay;
  if (replay.inputs.frames() > protocol::max_match_frames) {
    throw InputError(replay.path,
                     fmt::format("a game lasts at most {} frames", protocol::max_match_frames));
  }
  replay.for_each_step([&](const formats::Step& step) {
    if (const auto* set = std::get_if<formats::Set>(&step)) {
      throw InputError(replay.path, set->line,
                       "only pads travel, so a room cannot play 'set' lines");
    }
  });
  machines::InputTrack track(replay.scenario.player_count);
  track.add_replay(replay, script.game);
  return track;
}

}  // namespace

std::vector<sim::Pads> pads_by_video_frame(const machines::Playable& script,
                                           const machines::LinkedRom& rom,
                                           std::span<const std::string> saves) try {
  const machines::InputTrack wanted = track_of(script);
  const auto machine = rom.switch_on(saves);
  machine->stop_drawing();
  machines::InputTrack played(saves.size());
  const auto is_over = [&] {
    const machines::Ticks ticks = machine->all_ticks();
    return *std::min_element(ticks.begin(), ticks.begin() + std::ssize(saves)) >= wanted.length();
  };

  std::vector<sim::Pads> frames;
  while (!is_over() && frames.size() < protocol::max_match_frames) {
    const machines::Ticks first = machine->all_ticks();
    sim::Pads& pads = frames.emplace_back();
    for (std::size_t seat = 0; seat < saves.size(); ++seat)
      pads[seat] = wanted.pads(first[seat])[seat];
    machine->run_frame(played, pads);
    for (std::size_t seat = 0; seat < saves.size(); ++seat) {
      for (auto tick = first[seat]; tick < std::min(machine->ticks(seat), wanted.length());
           ++tick) {
        if (wanted.pads(tick)[seat] == pads[seat]) continue;
        throw InputError(
            script.replay.path,
            fmt::format("frame {} changes buttons within one video frame, which a room "
                        "cannot do; choose a tick that comes once in each",
                        tick + 1));
      }
    }
    if (std::optional<machines::Fault> fault = machine->fault()) throw *std::move(fault);
  }
  return frames;
} catch (const machines::Fault& fault) {
  throw InputError(script.replay.path,
                   fmt::format("it cannot be played through: {}", fault.what()));
}

}  // namespace framelock::play
