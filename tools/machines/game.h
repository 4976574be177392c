#pragma once

// The seam, with machine.h.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/level.h"
#include "tools/formats/game_rules.h"
#include "tools/formats/key.h"
#include "tools/formats/provenance.h"
#include "tools/formats/replay.h"
#include "tools/machines/machine.h"
#include "tools/machines/setup.h"

namespace framelock::machines {

// How much of a game's state its snapshots hold.
enum class Snapshots : std::uint8_t {
  none,      // it takes all of its inputs at the start, and cannot be written, saved or loaded
  partial,   // it is known to keep something that they miss
  unproven,  // they miss nothing unless its author has made a mistake
  whole,
};

// What tools may know of a game, in place of its kind.
struct Traits {
  static constexpr std::int32_t usual_pose_scale = 256;

  bool is_stepwise() const { return snapshots != Snapshots::none; }
  bool is_saved_whole() const { return snapshots >= Snapshots::unproven; }
  // A search of a slow game tries fewer inputs, and looks at the clock more often.
  bool is_slow() const { return frame_cost >= 100; }

  std::string_view owner = formats::own_game;  // of its keys, as --set names it
  std::filesystem::path file = {};             // its game file, which messages name
  int player_count = 1;
  bool runs_user_code = true;  // so it may gain columns, or play differently each time
  Snapshots snapshots = Snapshots::unproven;
  std::uint32_t frame_cost = 1;  // about how many frames of native code take as long as one of its

  std::optional<sim::Level> level = {};
  // Its body is known to stop at the level's solids, and to win only at its goals.
  bool obeys_level = false;
  int body_width = 0;  // pixels, above the middle of the feet at x and y; 0 if unknown
  int body_height = 0;
  sim::Pad buttons = {};  // all that it reads; none if unknown
  sim::Button jump = sim::Button::a;
  std::int32_t pose_scale = usual_pose_scale;
  formats::GameRules rules = {};
};

// A game, loaded for one level, one number of players and one value of each key. It does not
// change, and any thread may use it. It must outlive its machines.
class Game {
 public:
  explicit Game(Traits traits, SetupPointer setup = {})
      : traits_(std::move(traits)), setup_(std::move(setup)) {}
  virtual ~Game() = default;
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  const Traits& traits() const { return traits_; }
  const SetupPointer& setup() const { return setup_; }

  // Returns a machine before its set-up, which a Playhead plays. Only a game with no snapshots
  // looks at `inputs`, which are all that it will be given.
  virtual std::unique_ptr<Machine> switch_on(const formats::StepSource& inputs) const = 0;

  virtual std::vector<formats::TuningKey> keys() const = 0;

  // Returns this game with other values. It ignores overrides of keys that it does not have.
  virtual std::shared_ptr<const Game> with(formats::Overrides overrides) const = 0;

  // Returns this game with another set-up, or with none. The two share the set-ups that they play.
  std::shared_ptr<const Game> after(SetupPointer setup) const;

  // Returns all that a trace depends on, except the replay's inputs.
  virtual formats::Provenance provenance() const;

  // Returns one of the interfaces of interfaces.h, or null if this game does not have it.
  template <class Interface>
  const Interface* as() const {
    return dynamic_cast<const Interface*>(this);
  }

 protected:
  // Returns a game that loads this one's snapshots. Only a game with a game file needs it.
  virtual std::shared_ptr<Game> copy() const;

 private:
  friend class Playhead;

  Traits traits_;
  SetupPointer setup_;  // null if it has none
  std::shared_ptr<SetupEnds> setup_ends_ = std::make_shared<SetupEnds>();
};

using GamePointer = std::shared_ptr<const Game>;

}  // namespace framelock::machines
