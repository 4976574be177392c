#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/hash.h"
#include "sim/pad.h"
#include "tools/formats/condition.h"
#include "tools/formats/owned_pack.h"

namespace framelock::formats {

inline constexpr std::uint32_t max_replay_frames = 10'000'000;
inline constexpr std::uint32_t max_wait_frames = 36'000;

// Throws past max_replay_frames, with a message that says `what` is too long.
void check_length(std::string_view what, std::uint64_t frames);

// A hold plays a number of frames with the same buttons.
struct Hold {
  std::uint32_t frames = 0;
  sim::Pads pads{};
  std::size_t line = 0;  // 0 if the file has no lines
};

// Appends frames, joining them to the last hold if the buttons are the same.
void append(std::vector<Hold>& holds, const sim::Pads& pads, std::uint32_t frames);

std::uint32_t count_frames(std::span<const Hold> holds);

// An expect checks its condition at this point of the replay.
struct Expect {
  Condition condition;
  std::size_t line = 0;
};

// A wait plays with no buttons until its condition holds.
struct Wait {
  Condition condition;
  std::size_t line = 0;
};

// A set writes a value into the state.
struct Set {
  Clause assignment;
  std::size_t line = 0;
};

// The steps before this one are not traced, and frame 1 follows it.
struct TraceFromHere {
  std::size_t line = 0;
};

// A screen line asks for a picture of the frame that has just been played.
struct ScreenLine {
  std::size_t line = 0;
};

// This is the hash that the state had at this point when the game was played live.
struct RecordedHash {
  std::uint32_t value = 0;
};

using Step = std::variant<Hold, Expect, Wait, Set, TraceFromHere, ScreenLine, RecordedHash>;
using StepSink = std::function<void(const Step&)>;
using StepSource = std::function<void(const StepSink&)>;

// `steps` must outlive the result.
StepSource source_of(std::span<const Step> steps);

// Summarises a sequence of steps. The digest does not depend on how inputs are split into holds.
class InputSummary {
 public:
  // Throws past max_replay_frames.
  void add(const Step& step);

  std::uint32_t frames() const { return frames_; }  // of the holds
  std::uint32_t digest() const { return sim::Hash{changes_}.add_word(frames_).value(); }
  bool names_columns() const { return names_columns_; }
  bool starts_untraced() const { return starts_untraced_; }
  bool has_screen_line() const { return has_screen_line_; }

 private:
  void add_line(std::string_view text);

  std::uint32_t frames_ = 0;
  sim::Pads pads_{};
  sim::Hash changes_;
  bool names_columns_ = false;
  bool starts_untraced_ = false;
  bool has_screen_line_ = false;
};

// A key line gives a key of the game a value for one replay, in place of the game file's.
struct KeyLine {
  std::string name;
  std::string value;
  std::size_t line = 0;

  std::string text() const;  // with its newline
};

// This fits the largest chip, and the clock's state that mGBA appends to it.
inline constexpr std::size_t max_save_file_bytes = (128 << 10) + 16;

// Holds the save RAM that one console starts with.
struct SeatSave {
  std::filesystem::path path;  // empty if no file holds it
  std::vector<std::uint8_t> bytes;
};

// A scenario says what is played, and by how many: a pack, or the game of a game file.
struct Scenario {
  std::optional<OwnedPack> pack = {};
  int player_count = 1;
  // Each is empty if there is none, or if it is built in or held by the recording itself.
  std::filesystem::path level_path = {};
  std::filesystem::path tuning_path = {};
  std::filesystem::path game_path = {};
  // These are only for a game file.
  Starts starts = {};  // in place of the level's
  std::vector<KeyLine> keys = {};
  const LevelFile* built_in_level = nullptr;
  std::vector<SeatSave> saves = {};  // for each seat, in place of the game file's
  // This takes the place of the game file's set-up. An empty path stands for none.
  std::optional<std::filesystem::path> setup = {};

  // Returns the file that holds the game's keys, which is empty if none does.
  const std::filesystem::path& key_file() const { return pack ? tuning_path : game_path; }

  // Gives it a player for each of these saves, which no file holds.
  void seat(std::span<const std::string> save_rams);

  // Records the overrides of the game's keys, so that a replay written from it needs no --set.
  void keep(Overrides overrides);
};

// Holds a replay that was read once and found valid. The steps of a long one stay in the file.
struct Replay {
  std::filesystem::path path;
  Scenario scenario;
  InputSummary inputs;
  StepSource for_each_step;
  bool is_pinned = false;
  std::size_t game_line = 0;  // the one that names its game file
};

}  // namespace framelock::formats
