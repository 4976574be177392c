#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/trace_writer.h"
#include "tools/machines/loader/loader.h"
#include "tools/machines/playhead.h"
#include "tools/verify/screens/screen_schedule.h"
#include "tools/verify/written.h"

namespace framelock::verify {

struct FailedExpect {
  std::size_t line = 0;
  std::uint32_t frame = 0;
  std::string condition;
  std::string subject;  // of its first clause that does not hold
  std::string actual;
  std::string source = {};  // what in the game's code gave that value, if it is known
  // For a condition under `always`, this is the game file, and `line` is one of its lines.
  std::filesystem::path game_file = {};

  std::vector<Written> written = {};  // of the subject on that frame; only a first failure has it
  bool is_of_speed = false;           // its subject is one of a ROM's meters of time

  bool is_always() const { return !game_file.empty(); }

  // These return nothing if the condition holds.
  static std::optional<FailedExpect> check(const formats::BoundCondition& condition,
                                           std::size_t line, const machines::Playhead& playhead);
  static std::optional<FailedExpect> check(const formats::Expect& expect,
                                           const machines::Playhead& playhead);

  // Returns text such as "line 7" or "game.toml:3". It is safe to print.
  std::string place() const;

  // Returns text such as "x > 100, but x is 96 after frame 82". It is safe to print.
  std::string text() const;
};

// Gives the last frame on which the recorded hashes agreed with this build, and the first on which
// they did not.
struct HashMismatch {
  std::uint32_t agreed_frame = 0;
  std::uint32_t frame = 0;
};

struct Playthrough {
  static constexpr std::size_t max_failures_kept = 10;

  machines::Playhead::Start start = machines::Playhead::Start::power_on;
  std::uint32_t frames = 0;                  // traced frames only
  std::optional<machines::Fault> fault;      // set if it ended early
  std::vector<FailedExpect> failed_expects;  // the first few
  std::size_t failed_expect_count = 0;       // each condition under `always` counts at most once
  std::size_t recorded_hash_count = 0;
  std::optional<HashMismatch> hash_mismatch;
  std::vector<std::string> warnings;

  bool succeeded() const { return !fault && failed_expect_count == 0; }
};

// Each may be left empty.
struct PlayCallbacks {
  // This is called once all lines are known to be valid, and before any is played.
  std::function<void(machines::Playhead&)> on_start = {};
  // This is called after each traced frame, with the hold that was being played.
  std::function<void(machines::Playhead&, const formats::Hold&)> on_frame = {};
  std::function<void(FailedExpect&)> on_failure = {};
  // This is called for each frame that the game file or the replay wants a picture of.
  ScreenSchedule::Sink on_picture = {};
  // This is called after every frame, traced or not, and after each `set` line.
  std::function<void(const formats::Step&)> on_input = {};
};

// Throws InputError. A game's Fault becomes part of the result.
Playthrough play(const machines::Playable& playable, const PlayCallbacks& callbacks = {},
                 machines::Playhead::Start start = machines::Playhead::Start::snapshot);

// Turns frames into the text of a trace.
class TraceText {
 public:
  using Sink = std::function<void(std::string_view)>;

  TraceText(const machines::Playable& playable, const machines::Playhead& playhead, Sink sink);

  // The head goes out with the first row, so a replay that cannot start gives no text at all.
  void add(std::size_t seat, std::span<const formats::Value> row);
  void finish();

 private:
  std::string head_;
  Sink sink_;
  std::vector<formats::RowFormatter> formats_;  // by seat
};

// Hands the replay's trace to `write`, a piece at a time, and its pictures to `on_picture`.
Playthrough write_trace(const machines::Playable& playable, const TraceText::Sink& write,
                        const ScreenSchedule::Sink& on_picture = {});

}  // namespace framelock::verify
