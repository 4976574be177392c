#include "tools/machines/input_track.h"

#include <algorithm>
#include <utility>

#include "tools/formats/replay_text.h"

namespace framelock::machines {

using formats::Hold;

void InputTrack::add_hold(const Hold& hold) {
  for (std::uint32_t frame = 0; frame < hold.frames; ++frame) add_tick(hold.pads);
}

void InputTrack::add_tick(const sim::Pads& pads) {
  for (std::size_t seat = 0; seat < pads_.size(); ++seat) take(seat, length(seat), pads[seat]);
}

sim::Pad InputTrack::take(std::size_t seat, std::uint32_t tick, sim::Pad held) {
  if (tick < length(seat)) return pads_[seat][tick];
  if (tick < formats::max_replay_frames) {
    pads_[seat].resize(tick);
    pads_[seat].push_back(held);
  }
  return held;
}

void InputTrack::cut(const Ticks& ticks) {
  for (std::size_t seat = 0; seat < pads_.size(); ++seat) {
    pads_[seat].resize(std::min(ticks[seat], length(seat)));
  }
  // The lines before the first tick belong to the start.
  std::erase_if(lines_, [&](const Line& line) {
    return line.tick > 0 && line.tick >= ticks[line.subject.seat];
  });
  if (untraced_ticks_ >= ticks[0]) untraced_ticks_ = 0;
}

void InputTrack::trim() {
  const std::size_t shortest =
      std::ranges::min_element(pads_, {}, &std::vector<sim::Pad>::size)->size();
  std::uint32_t end = length();
  while (end > shortest && pads(end - 1) == sim::Pads{}) --end;
  cut({end, end, end, end});
}

std::uint32_t InputTrack::length() const {
  return std::ranges::max_element(pads_, {}, &std::vector<sim::Pad>::size)->size();
}

sim::Pads InputTrack::pads(std::uint32_t tick) const {
  sim::Pads pads{};
  for (std::size_t seat = 0; seat < pads_.size(); ++seat) {
    if (tick < length(seat)) pads[seat] = pads_[seat][tick];
  }
  return pads;
}

std::span<const InputTrack::Line> InputTrack::lines_before(std::uint32_t tick) const {
  const auto first = std::ranges::lower_bound(lines_, tick, {}, &Line::tick);
  const auto end = std::ranges::upper_bound(lines_, tick, {}, &Line::tick);
  return std::span(lines_).subspan(first - lines_.begin(), end - first);
}

std::vector<Hold> InputTrack::holds(std::uint32_t first, std::uint32_t end) const {
  std::vector<Hold> holds;
  end = std::min(end, length());
  for (std::uint32_t tick = first; tick < end; ++tick) append(holds, pads(tick), 1);
  return holds;
}

formats::ReplayDraft InputTrack::as_replay(formats::Scenario scenario) const {
  formats::ReplayDraft draft{std::move(scenario)};
  const auto add_line = [&](const formats::Step& step) {
    draft.opening_lines.push_back(format_step(step, draft.scenario.player_count));
  };
  std::uint32_t tick = 0;
  for (const Line& line : lines_) {
    for (const Hold& hold : holds(std::exchange(tick, line.tick), line.tick)) add_line(hold);
    add_line(line.step);
  }
  draft.holds = holds(tick);
  return draft;
}

}  // namespace framelock::machines
