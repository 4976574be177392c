#include "tools/verify/play.h"

#include <fmt/core.h>

#include "tools/base/text.h"

namespace framelock::verify {
using machines::Playhead;
namespace {

// Takes the steps of one replay in turn.
class StepRunner {
 public:
  StepRunner(const formats::Replay& replay, Playhead& playhead, const PlayCallbacks& callbacks,
             Playthrough& result)
      : path_(replay.path),
        playhead_(playhead),
        callbacks_(callbacks),
        result_(result),
        is_traced_(!replay.inputs.starts_untraced()) {}

  void take(const formats::Step& step) {
    if (const auto* expect = std::get_if<formats::Expect>(&step)) return check(*expect);
    if (const auto* hash = std::get_if<formats::RecordedHash>(&step)) return check(*hash);
    playhead_.perform(step, path_, on_frame_);
    is_traced_ = is_traced_ || std::holds_alternative<formats::TraceFromHere>(step);
  }

 private:
  void check(const formats::Expect& expect) {
    const auto failure = FailedExpect::check(expect, playhead_);
    if (!failure || result_.failed_expect_count++ >= Playthrough::max_failures_kept) return;
    result_.failed_expects.push_back(*failure);
    if (callbacks_.on_failure) callbacks_.on_failure(*failure);
  }

  void check(formats::RecordedHash recorded) {
    ++result_.recorded_hash_count;
    if (result_.hash_mismatch) return;
    if (recorded.value == playhead_.machine().as<machines::RecordingHash>()->hash()) {
      hash_agreed_frame_ = playhead_.frame();
    } else {
      result_.hash_mismatch = {hash_agreed_frame_, playhead_.frame()};
    }
  }

  const std::filesystem::path& path_;
  Playhead& playhead_;
  const PlayCallbacks& callbacks_;
  Playthrough& result_;
  bool is_traced_;
  std::uint32_t hash_agreed_frame_ = 0;
  Playhead::FrameSink on_frame_ = [this](const formats::Hold& hold) {
    if (!is_traced_) return;
    result_.frames = playhead_.frame();
    if (callbacks_.on_frame) callbacks_.on_frame(playhead_, hold);
  };
};

}  // namespace

std::optional<FailedExpect> FailedExpect::check(const formats::Expect& expect,
                                                const Playhead& playhead) {
  const formats::BoundCondition condition = playhead.bind(expect.condition);
  const formats::BoundClause* const unmet = playhead.unmet(condition);
  if (unmet == nullptr) return std::nullopt;
  return {{expect.line, playhead.frame(), formats::format_condition(condition),
           unmet->clause().subject, playhead.text(unmet->subject())}};
}

std::string FailedExpect::text() const {
  return printable(
      fmt::format("{}, but {} is {} after frame {}", condition, subject, actual, frame));
}

Playthrough play(const machines::Playable& playable, const PlayCallbacks& callbacks,
                 Playhead::Start start) {
  const formats::Replay& replay = playable.replay;
  Playthrough result;
  try {
    Playhead playhead(playable.game, replay.for_each_step, start);
    result.start = playhead.start();
    if (replay.inputs.names_columns()) playhead.check_lines(replay.for_each_step, replay.path);
    if (callbacks.on_start) callbacks.on_start(playhead);
    StepRunner steps(replay, playhead, callbacks, result);
    replay.for_each_step([&](const formats::Step& step) { steps.take(step); });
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

Playthrough write_trace(const machines::Playable& playable, const TraceText::Sink& write) {
  std::optional<TraceText> text;
  Playthrough result = play(
      playable, {.on_start = [&](Playhead& playhead) { text.emplace(playable, playhead, write); },
                 .on_frame =
                     [&](Playhead& playhead, const formats::Hold&) {
                       for (std::size_t seat = 0; seat < playhead.seats(); ++seat) {
                         text->add(seat, playhead.row(seat));
                       }
                     }});
  if (text && !result.fault) text->finish();
  return result;
}

}  // namespace framelock::verify
