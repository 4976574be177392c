#include "tools/play/input_track.h"

#include <algorithm>

#include "tools/formats/replay_text.h"
#include "tools/machines/playhead.h"

namespace framelock::play {
using formats::Hold;

InputTrack::InputTrack(const machines::Playable& playable)
    : log_(static_cast<std::size_t>(playable.replay.scenario.player_count)) {
  const formats::Replay& replay = playable.replay;
  machines::Playhead playhead(playable.game, replay.for_each_step);
  playhead.check_lines(replay.for_each_step, replay.path);
  std::size_t waits_left = 0;
  replay.for_each_step([&](const formats::Step& step) {
    waits_left += std::holds_alternative<formats::Wait>(step) ? 1 : 0;
  });
  const auto add_frame = [&](const Hold& hold) {
    const std::uint32_t tick = length();
    for (std::size_t seat = 0; seat < playhead.seats(); ++seat) record(seat, tick, hold.pads[seat]);
  };
  try {
    replay.for_each_step([&](const formats::Step& step) {
      if (const auto* set = std::get_if<formats::Set>(&step)) {
        const auto [subject, raw] = playhead.parse_write(*set);
        marks_.push_back({length(), step, subject, raw});
      } else if (std::holds_alternative<formats::TraceFromHere>(step)) {
        marks_.push_back({untraced_ticks_ = length(), step});
      }
      // Only a wait needs the game played to tell its length.
      if (waits_left > 0) {
        playhead.perform(step, replay.path, add_frame);
      } else if (const auto* hold = std::get_if<Hold>(&step)) {
        for (std::uint32_t frame = 0; frame < hold->frames; ++frame) add_frame(*hold);
      }
      waits_left -= std::holds_alternative<formats::Wait>(step) ? 1 : 0;
    });
  } catch (const machines::Fault&) {
    // One more frame shows whatever went wrong.
    add_frame({.pads = playhead.pads()});
  }
}

std::optional<sim::Pad> InputTrack::play(machines::LiveMachine& machine, std::size_t seat,
                                         std::uint32_t tick) const {
  const auto [first, end] =
      std::equal_range(marks_.begin(), marks_.end(), Mark{tick},
                       [](const Mark& one, const Mark& other) { return one.tick < other.tick; });
  for (const Mark& mark : std::span(first, end)) {
    if (mark.subject.seat == seat && mark.subject.column >= formats::first_game_column) {
      machine.write(seat, mark.subject.column, mark.raw);
    }
  }
  return log_.pad(seat, tick);
}

void InputTrack::cut_at(const machines::LiveMachine& machine) {
  for (std::size_t seat = 0; seat < machine.seats(); ++seat) log_.cut(seat, machine.ticks(seat));
  // Those before the first tick belong to the start.
  std::erase_if(marks_, [&](const Mark& mark) {
    return mark.tick > 0 && mark.tick >= machine.ticks(mark.subject.seat);
  });
  if (untraced_ticks_ >= machine.ticks(0)) untraced_ticks_ = 0;
}

formats::ReplayDraft InputTrack::as_replay(formats::Scenario scenario) const {
  formats::ReplayDraft draft{std::move(scenario), "Recorded by framelock-gba."};
  const auto add_line = [&](const formats::Step& step) {
    draft.opening_lines.push_back(format_step(step, draft.scenario.player_count));
  };
  std::uint32_t tick = 0;
  for (const Mark& mark : marks_) {
    for (const Hold& hold : log_.holds(std::exchange(tick, mark.tick), mark.tick)) add_line(hold);
    add_line(mark.step);
  }
  draft.holds = log_.holds(tick);
  return draft;
}

}  // namespace framelock::play
