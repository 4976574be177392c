// This part of InputTrack plays the game to learn a replay's ticks.

#include "tools/machines/input_track.h"
#include "tools/machines/playhead.h"

namespace framelock::machines {

using formats::Hold;

void InputTrack::add_replay(const formats::Replay& replay, const GamePointer& game) {
  std::size_t waits_left = 0;
  bool needs_game = false;
  replay.for_each_step([&](const formats::Step& step) {
    waits_left += std::holds_alternative<formats::Wait>(step) ? 1 : 0;
    needs_game |= !std::holds_alternative<Hold>(step);
  });
  if (!needs_game)
    return replay.for_each_step([&](const auto& step) { add_hold(std::get<Hold>(step)); });
  Playhead playhead(game, replay.for_each_step);
  playhead.check_lines(replay.for_each_step, replay.path);
  try {
    replay.for_each_step([&](const formats::Step& step) {
      if (const auto* set = std::get_if<formats::Set>(&step)) {
        const auto [subject, raw] = playhead.parse_write(*set);
        lines_.push_back({length(), step, subject, raw});
      } else if (std::holds_alternative<formats::TraceFromHere>(step)) {
        lines_.push_back({untraced_ticks_ = length(), step});
      }
      // Only a wait needs the game played to tell its length.
      if (waits_left > 0) {
        playhead.perform(step, replay.path, [&](const Hold& hold) { add_tick(hold.pads); });
      } else if (const auto* hold = std::get_if<Hold>(&step)) {
        add_hold(*hold);
      }
      waits_left -= std::holds_alternative<formats::Wait>(step) ? 1 : 0;
    });
  } catch (const Fault&) {
    add_tick(playhead.pads());
    throw;
  }
}

void InputTrack::add_setups(const GamePointer& game) {
  if (!game->setup()) return;
  for (const Setup* setup : game->setup()->chain()) {
    add_replay({.path = setup->path, .for_each_step = formats::source_of(setup->steps)},
               game->after(setup->before));
  }
  untraced_ticks_ = length();
}

}  // namespace framelock::machines
