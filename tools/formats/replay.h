#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/hash.h"
#include "sim/pad.h"
#include "tools/formats/condition.h"
#include "tools/formats/owned_pack.h"
#include "tools/formats/provenance.h"

namespace framelock::formats {

inline constexpr std::uint32_t max_replay_frames = 10'000'000;

// Throws past max_replay_frames, naming `what` is too long.
void check_length(std::string_view what, std::uint64_t frames);

// Play so many frames with these buttons.
struct Hold {
  std::uint32_t frames = 0;
  sim::Pads pads{};
  std::size_t line = 0;  // 0 if the file has no lines
};

// Joins them to the last hold if the buttons are the same.
void append(std::vector<Hold>& holds, const sim::Pads& pads, std::uint32_t frames);

std::uint32_t count_frames(std::span<const Hold> holds);

// Check this now.
struct Expect {
  Condition condition;
  std::size_t line = 0;
};

// The sim::hash of the world at this point, when the game was played live.
struct RecordedHash {
  std::uint32_t value = 0;
};

using Step = std::variant<Hold, Expect, RecordedHash>;
using StepSink = std::function<void(const Step&)>;

// The length of some inputs, and a digest that does not depend on how they are split into holds.
class InputSummary {
 public:
  // Throws past max_replay_frames.
  void add(const Hold& hold);

  std::uint32_t frames() const { return frames_; }
  std::uint32_t digest() const { return sim::Hash{changes_}.add_word(frames_).value(); }

 private:
  std::uint32_t frames_ = 0;
  sim::Pads pads_{};
  sim::Hash changes_;
};

// A replay that was read through once and found sound. Its steps stay in the file.
struct Replay {
  std::filesystem::path path;
  OwnedPack game;
  int player_count = 1;
  InputSummary inputs;
  std::function<void(const StepSink&)> for_each_step;
  // Empty where the file holds the level or the tuning itself, or the tuning is built in.
  std::filesystem::path level_path = {};
  std::filesystem::path tuning_path = {};

  Provenance provenance() const {
    return Provenance::of(game.rules(), player_count, inputs.digest());
  }
};

}  // namespace framelock::formats
