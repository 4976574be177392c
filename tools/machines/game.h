#pragma once

// The seam, with machine.h.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/level.h"
#include "tools/formats/key.h"
#include "tools/formats/provenance.h"
#include "tools/formats/replay.h"
#include "tools/machines/machine.h"

namespace framelock::machines {

// What tools may know of a game, in place of its kind.
struct Traits {
  static constexpr std::int32_t usual_pose_scale = 256;

  std::string_view owner = formats::own_game;  // of its keys, as --set names it
  std::filesystem::path file = {};             // its game file, if it has one
  int player_count = 1;

  // It takes its inputs a frame at a time, and its state can be written, saved and loaded.
  bool is_stepwise = true;
  bool is_set_only_at_start = false;
  // They never change, so a golden with another column or word is damaged, not out of date.
  bool has_fixed_columns = false;
  bool may_hide_state = true;  // from its snapshots, by a mistake of its author's
  bool has_cable = false;  // between its seats, of which one may need its inputs before the others
  bool plays_ahead = false;  // in another process, so it is slow unless it is told its inputs early
  std::uint32_t frame_cost = 1;  // about how many frames of native code take as long as its one

  std::optional<sim::Level> level = {};
  // Its body is known to stop at the level's solids, and only to win at its goals.
  bool obeys_level = false;
  int body_width = 0;  // pixels, above the middle of the feet at x and y; 0 if unknown
  int body_height = 0;

  sim::Pad buttons = {};  // all that it reads; none if unknown
  sim::Button jump = sim::Button::a;
  std::optional<sim::Button> dash = {};
  bool has_wall_jump = false;
  std::int32_t pose_scale = usual_pose_scale;
  bool has_full_pose = false;       // no other column bears on how a player moves
  bool changes_while_idle = false;  // with a full pose: its mode changes while a player waits
};

// Something in a game besides its tiles and players, which a picture can follow through a trace.
struct Prop {
  enum class Kind : std::uint8_t { prize, marker, danger, floor };

  Kind kind = Kind::marker;
  double left = 0;  // pixels
  double top = 0;
  double width = 0;
  double height = 0;
  // Each of these names a column, or is empty. The first two move it.
  std::string x = {};
  std::string y = {};
  std::string fate = {};  // it is gone while this says `dead`, or has `fate_bit` set
  int fate_bit = 0;
};

// A moment of a game, which a playhead can go back to.
struct Bookmark {
  std::uint32_t frame = 0;
  sim::Pads pads{};
  Bytes snapshot;
};

// What is played before frame 1, and not traced.
struct Setup {
  std::filesystem::path path;
  std::vector<formats::Step> steps;
};

// A game, loaded for one level, one number of players and one value of each key. It does not
// change, and any thread may use it. It must outlive its machines.
class Game {
 public:
  explicit Game(Traits traits, std::shared_ptr<const Setup> setup = {})
      : traits_(std::move(traits)), setup_(std::move(setup)) {}
  virtual ~Game() = default;
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  const Traits& traits() const { return traits_; }

  // A machine before its set-up; a Playhead plays that. Only a game that is not stepwise looks at
  // `inputs`, which are all that it will be given.
  virtual std::unique_ptr<Machine> switch_on(const formats::StepSource& inputs) const = 0;

  virtual std::vector<formats::Knob> knobs() const = 0;

  // The same with other values. Overrides of keys that it does not have are passed over.
  virtual std::shared_ptr<const Game> with(formats::Overrides overrides) const = 0;

  // All that a trace depends on, but for the replay's inputs.
  virtual formats::Provenance provenance() const;

  // A movie holds buttons for each video frame since power-on. These are the same by the game's
  // ticks, for a replay that skips the set-up. It may throw a Fault.
  virtual std::vector<formats::Hold> ticks_of_movie(std::span<const formats::Hold> frames) const {
    return {frames.begin(), frames.end()};
  }

  virtual std::vector<Prop> props() const { return {}; }

  // What is wrong with a player's move over one frame, if the game has promised anything.
  virtual std::optional<std::string_view> audit(const Pose& /*from*/, const Pose& /*to*/) const {
    return std::nullopt;
  }

 protected:
  const std::shared_ptr<const Setup>& setup() const { return setup_; }

 private:
  friend class Playhead;

  Traits traits_;
  std::shared_ptr<const Setup> setup_;  // null if it has none
  mutable std::mutex after_setup_mutex_;
  mutable std::optional<Bookmark> after_setup_;
};

using GamePointer = std::shared_ptr<const Game>;

}  // namespace framelock::machines
