#include "tools/verify/play.h"

#include <fmt/core.h>

#include "tools/base/text.h"

namespace framelock::verify {
using machines::Playhead;
namespace {

void play_steps(const formats::Replay& replay, Playhead& playhead, const PlayCallbacks& callbacks,
                Playthrough& result) {
  bool is_traced = !replay.inputs.starts_untraced();
  std::uint32_t hash_agreed_frame = 0;
  const Playhead::FrameSink on_frame = [&](const formats::Hold& hold) {
    if (!is_traced) return;
    result.frames = playhead.frame();
    if (callbacks.on_frame) callbacks.on_frame(playhead, hold);
  };
  replay.for_each_step([&](const formats::Step& step) {
    if (const auto* expect = std::get_if<formats::Expect>(&step)) {
      const auto failure = FailedExpect::check(*expect, playhead);
      if (!failure || result.failed_expect_count++ >= Playthrough::max_failures_kept) return;
      result.failed_expects.push_back(*failure);
      if (callbacks.on_failure) callbacks.on_failure(*failure);
    } else if (const auto* recorded = std::get_if<formats::RecordedHash>(&step)) {
      ++result.recorded_hash_count;
      if (result.hash_mismatch) return;
      if (recorded->value == playhead.machine().as<machines::RecordingHash>()->hash()) {
        hash_agreed_frame = playhead.frame();
      } else {
        result.hash_mismatch = {hash_agreed_frame, playhead.frame()};
      }
    } else {
      playhead.perform(step, replay.path, on_frame);
      is_traced = is_traced || std::holds_alternative<formats::TraceFromHere>(step);
    }
  });
}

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
    play_steps(replay, playhead, callbacks, result);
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
