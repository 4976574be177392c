#include "tools/search/cut/cut.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/replay_text.h"
#include "tools/machines/playhead.h"
#include "tools/search/inputs.h"

namespace framelock::search {
using formats::Hold;
using formats::Step;
using machines::Playhead;
namespace {

using Steps = std::vector<Step>;

// The cut counts its own frames, so such a column has other values there. `p2.frame` is one, but a
// member such as `hero.frame` is not.
bool counts_frames(std::string_view subject) {
  std::string name = lowered(subject);
  const std::size_t dot = name.find('.');
  if (dot != std::string::npos && name[0] == 'p' && parse_integer(name.substr(1, dot - 1)))
    name.erase(0, dot + 1);
  return name == "frame" || name == "won_frame";
}

// Splits a replay's steps into those before a stretch and those within it. It plays only as far as
// it must to learn how long each `wait` lasts, so a stretch may end in a crash.
class Splitter {
 public:
  Splitter(const machines::Playable& playable, formats::Stretch stretch)
      : playable_(playable),
        stretch_(stretch),
        is_traced_(!playable.replay.inputs.starts_untraced()) {
    playable.replay.for_each_step([&](const Step& step) { take(step); });
  }

  std::uint32_t frames() const { return frames_; }  // counted until the stretch has ended

  Steps before;
  Steps within;

 private:
  bool has_begun() const { return frames_ >= stretch_.first; }

  void take(const Step& step) {
    if (frames_ > stretch_.last || has_failed_) return;
    if (const auto* hold = std::get_if<Hold>(&step)) {
      unplayed_.push_back(step);
      return pass(*hold);
    }
    if (std::holds_alternative<formats::Wait>(step)) return take_wait(step);
    if (const auto* expect = std::get_if<formats::Expect>(&step)) {
      const auto& clauses = expect->condition.clauses;
      if (has_begun() && std::ranges::none_of(clauses, counts_frames, &formats::Clause::subject))
        within.push_back(step);
    } else if (std::holds_alternative<formats::ScreenLine>(step)) {
      if (has_begun()) within.push_back(step);
    } else if (std::holds_alternative<formats::Set>(step)) {
      unplayed_.push_back(step);
      if (frames_ < stretch_.last) (has_begun() ? within : before).push_back(step);
    } else if (std::holds_alternative<formats::TraceFromHere>(step)) {
      unplayed_.push_back(step);
      is_traced_ = true;
    }
  }

  void pass(const Hold& hold) {
    if (!is_traced_) return append_hold(before, hold.pads, hold.frames);
    const auto until = [&](std::uint32_t frame) {
      return std::clamp(frame, frames_, frames_ + hold.frames) - frames_;
    };
    append_hold(before, hold.pads, until(stretch_.first - 1));
    append_hold(within, hold.pads, until(stretch_.last) - until(stretch_.first - 1));
    frames_ += hold.frames;
  }

  // A `wait` that ends before the stretch stays a `wait`, and so survives a slower title screen.
  void take_wait(const Step& wait) {
    const std::filesystem::path& path = playable_.replay.path;
    Hold idle;
    try {
      if (!playhead_) playhead_.emplace(playable_.game);
      for (const Step& step : std::exchange(unplayed_, {})) playhead_->perform(step, path);
      playhead_->perform(wait, path, [&](const Hold&) { ++idle.frames; });
    } catch (const machines::Fault&) {
      has_failed_ = true;
      ++idle.frames;
    }
    if (has_failed_ || (is_traced_ && frames_ + idle.frames >= stretch_.first)) return pass(idle);
    before.push_back(wait);
    if (is_traced_) frames_ += idle.frames;
  }

  const machines::Playable& playable_;
  formats::Stretch stretch_;
  bool is_traced_;
  bool has_failed_ = false;
  std::uint32_t frames_ = 0;  // traced frames only
  std::optional<Playhead> playhead_;
  Steps unplayed_;
};

// Returns the `set` lines that bring a new game to the playhead's state. Most zeros are left out.
Steps set_lines_for(Playhead& playhead, const Playhead& fresh) {
  const formats::Columns& columns = playhead.columns();
  Steps lines;
  for (std::size_t seat = 0; seat < playhead.seats(); ++seat) {
    for (std::size_t i = formats::buttons_column; i < columns.traced().size(); ++i) {
      const bool is_zero = playhead.read({seat, i}).raw == 0 && fresh.read({seat, i}).raw == 0;
      const bool is_motion = i == columns.x || i == columns.y || i == columns.vx || i == columns.vy;
      if ((is_zero && !is_motion) || (seat > 0 && columns[i].is_of_world)) continue;
      const formats::Subject subject{seat, i};
      lines.emplace_back(
          formats::Set{{.subject = subject.text(columns), .value = playhead.text(subject)}});
    }
  }
  return lines;
}

bool show_the_same(Playhead& one, Playhead& other) {
  const auto columns = one.columns().traced();
  for (std::size_t i = formats::first_game_column; i < columns.size(); ++i) {
    for (std::size_t seat = 0; seat < one.seats(); ++seat) {
      if (one.read({seat, i}).raw != other.read({seat, i}).raw && !counts_frames(columns[i].name))
        return false;
    }
  }
  return true;
}

// Returns nothing if the stretch plays differently from the `set` lines, as hidden state may cause.
std::optional<Steps> opening_by_set(const machines::Playable& playable, const Splitter& parts) {
  const std::filesystem::path& path = playable.replay.path;
  Playhead whole(playable.game);
  for (const Step& step : parts.before) whole.perform(step, path);
  Playhead part(playable.game);
  Steps lines = set_lines_for(whole, part);
  try {
    for (const Step& line : lines) part.perform(line, path);
    for (const Step& step : parts.within) {
      const auto* hold = std::get_if<Hold>(&step);
      const auto follows = [&] {
        whole.play({1, hold->pads});
        return show_the_same(whole, part);
      };
      if (hold != nullptr && !part.play(*hold, follows)) return std::nullopt;
    }
  } catch (const InputError&) {
    return std::nullopt;
  }
  return lines;
}

Steps opening_for(const machines::Playable& playable, const Splitter& parts) {
  if (!playable.game->traits().runs_user_code) {
    if (auto lines = opening_by_set(playable, parts)) return *std::move(lines);
  }
  Steps steps = parts.before;
  if (!steps.empty()) steps.emplace_back(formats::TraceFromHere{});
  return steps;
}

}  // namespace

formats::ReplayDraft cut(const machines::Playable& playable, formats::Stretch stretch) {
  const formats::Replay& replay = playable.replay;
  if (replay.inputs.names_columns()) {
    Playhead(playable.game, replay.for_each_step).check_lines(replay.for_each_step, replay.path);
  }
  const Splitter parts(playable, stretch);
  if (stretch.last == formats::Stretch{}.last)
    stretch.last = std::max(parts.frames(), stretch.first);
  if (stretch.last > parts.frames()) {
    throw InputError(replay.path, fmt::format("it ends on frame {}, so it has no frame {}",
                                              parts.frames(), stretch.last));
  }
  formats::ReplayDraft draft{replay.scenario,
                             fmt::format("Frames {} to {} of {}.", stretch.first, stretch.last,
                                         replay.path.filename().string())};
  if (replay.is_pinned) draft.opening_lines.emplace_back("pinned");
  for (const Steps& steps : {opening_for(playable, parts), parts.within}) {
    for (const Step& step : steps)
      draft.opening_lines.push_back(format_step(step, replay.scenario.player_count));
  }
  return draft;
}

}  // namespace framelock::search
