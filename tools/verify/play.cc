#include "tools/verify/play.h"

#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/verify/invariants.h"

namespace framelock::verify {
using machines::Playhead;
namespace {

// Plays a replay's steps, and makes the checks that it and its game file ask for.
class StepPlayer {
 public:
  StepPlayer(const machines::Playable& playable, Playhead& playhead, const PlayCallbacks& callbacks,
             Playthrough& result)
      : replay_(playable.replay), playhead_(playhead), callbacks_(callbacks), result_(result) {
    if (replay_.inputs.names_columns()) playhead.check_lines(replay_.for_each_step, replay_.path);
    invariants_.emplace(playhead);
    if (callbacks.on_picture) screens_.emplace(playable, playhead, callbacks.on_picture);
  }

  void play() {
    const Playhead::FrameSink on_frame = [this](const formats::Hold& hold) { after_frame(hold); };
    replay_.for_each_step([&](const formats::Step& step) {
      if (const auto* expect = std::get_if<formats::Expect>(&step)) {
        if (auto failure = FailedExpect::check(*expect, playhead_)) add(*std::move(failure));
      } else if (const auto* recorded = std::get_if<formats::RecordedHash>(&step)) {
        check_hash(recorded->value);
      } else if (std::holds_alternative<formats::ScreenLine>(step)) {
        if (screens_) screens_->take();
      } else {
        playhead_.perform(step, replay_.path, on_frame);
        if (callbacks_.on_input && std::holds_alternative<formats::Set>(step))
          callbacks_.on_input(step);
        is_traced_ = is_traced_ || std::holds_alternative<formats::TraceFromHere>(step);
      }
    });
    if (screens_) screens_->after_last_frame();
  }

 private:
  void after_frame(const formats::Hold& hold) {
    if (callbacks_.on_input) callbacks_.on_input(hold);
    if (!is_traced_) return;
    result_.frames = playhead_.frame();
    if (callbacks_.on_frame) callbacks_.on_frame(playhead_, hold);
    // Only the first frame on which each breaks is told.
    for (FailedExpect& failure : invariants_.value().take_broken()) add(std::move(failure));
    if (screens_) screens_->after_frame();
  }

  void add(FailedExpect failure) {
    if (result_.failed_expect_count++ >= Playthrough::max_failures_kept) return;
    if (callbacks_.on_failure) callbacks_.on_failure(failure);
    result_.failed_expects.push_back(std::move(failure));
  }

  void check_hash(std::uint32_t recorded) {
    ++result_.recorded_hash_count;
    if (result_.hash_mismatch) return;
    if (recorded == playhead_.machine().as<machines::RecordingHash>()->hash()) {
      hash_agreed_frame_ = playhead_.frame();
    } else {
      result_.hash_mismatch = {hash_agreed_frame_, playhead_.frame()};
    }
  }

  const formats::Replay& replay_;
  Playhead& playhead_;
  const PlayCallbacks& callbacks_;
  Playthrough& result_;
  bool is_traced_ = !replay_.inputs.starts_untraced();
  std::uint32_t hash_agreed_frame_ = 0;
  std::optional<Invariants> invariants_;  // bound after the replay's lines, whose errors come first
  std::optional<ScreenSchedule> screens_;
};

}  // namespace

std::optional<FailedExpect> FailedExpect::check(const formats::BoundCondition& condition,
                                                std::size_t line, const Playhead& playhead) {
  const formats::BoundClause* const unmet = playhead.unmet(condition);
  if (unmet == nullptr) return std::nullopt;
  return {{line, playhead.frame(), formats::format_condition(condition), unmet->clause().subject,
           playhead.text(unmet->subject()), playhead.source_of(unmet->subject())}};
}

std::optional<FailedExpect> FailedExpect::check(const formats::Expect& expect,
                                                const Playhead& playhead) {
  return check(playhead.bind(expect.condition), expect.line, playhead);
}

std::string FailedExpect::place() const {
  return is_always() ? fmt::format("{}:{}", printable_path(game_file.lexically_normal()), line)
                     : fmt::format("line {}", line);
}

std::string FailedExpect::text() const {
  return printable(fmt::format("{}, but {} is {} after frame {}{}{}", condition, subject, actual,
                               frame, source.empty() ? "" : ": ", source));
}

Playthrough play(const machines::Playable& playable, const PlayCallbacks& callbacks,
                 Playhead::Start start) {
  const formats::Replay& replay = playable.replay;
  Playthrough result;
  try {
    Playhead playhead(playable.game, replay.for_each_step, start);
    result.start = playhead.start();
    StepPlayer player(playable, playhead, callbacks, result);
    if (callbacks.on_start) callbacks.on_start(playhead);
    player.play();
    result.warnings = playhead.finish();
  } catch (const machines::Fault& fault) {
    result.fault = fault;
  }
  return result;
}

TraceText::TraceText(const machines::Playable& playable, const Playhead& playhead, Sink sink)
    : head_(format_trace_head(playable.provenance(), playhead.columns())),
      sink_(std::move(sink)),
      formats_(playhead.seats(), formats::RowFormatter(playhead.columns())) {}

void TraceText::add(std::size_t seat, std::span<const formats::Value> row) {
  finish();
  sink_(formats_[seat](row));
}

void TraceText::finish() {
  if (!head_.empty()) sink_(std::exchange(head_, {}));
}

Playthrough write_trace(const machines::Playable& playable, const TraceText::Sink& write,
                        const ScreenSchedule::Sink& on_picture) {
  std::optional<TraceText> text;
  Playthrough result = play(
      playable, {.on_start = [&](Playhead& playhead) { text.emplace(playable, playhead, write); },
                 .on_frame =
                     [&](Playhead& playhead, const formats::Hold&) {
                       for (std::size_t seat = 0; seat < playhead.seats(); ++seat) {
                         text->add(seat, playhead.row(seat));
                       }
                     },
                 .on_picture = on_picture});
  if (text && !result.fault) text->finish();
  return result;
}

}  // namespace framelock::verify
