#pragma once

// What only some games can do. A tool asks for the one that it needs:
//
//   if (Display* display = machine.as<Display>()) pictures.add(display->screen(seat));

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "tools/formats/replay.h"
#include "tools/machines/machine.h"

namespace framelock::emulator {
class Observer;
class RomImage;
class Target;
}  // namespace framelock::emulator

namespace framelock::symbols {
struct Part;
class Symbols;
}  // namespace framelock::symbols

namespace framelock::machines {

class Game;
class LiveMachine;
struct Setup;
struct Startup;

// A Machine may have these.

// A console's picture, in rows of 0x??BBGGRR pixels.
struct Screen {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;
};

struct Display {
  // Returns the game's own picture of the present frame. This changes no later row.
  virtual Screen screen(std::size_t seat) = 0;
  // Returns a copy of the consoles as they are now, to be played on in real time.
  virtual std::unique_ptr<LiveMachine> go_live() = 0;
};

// The time that a console's last tick took.
struct TickTime {
  std::uint32_t video_frame = 0;  // on which it ended
  std::uint32_t cycles = 0;
  std::uint32_t busy_cycles = 0;
  bool hides_lag = false;  // it came from an interrupt while the game was at work
};

struct Debugger {
  virtual const emulator::Target& console(std::size_t seat) const = 0;
  virtual TickTime last_tick(std::size_t seat) const = 0;
  // Returns what in the game's code gave rise to that column's value, or "" if that is not known.
  virtual std::string source_of(std::size_t seat, std::string_view column) const = 0;
};

// Linked consoles run ahead on guessed buttons and go back, so the observer of a machine may see a
// tick twice, or one that never was. That is good enough to steer a search by.
struct Observable {
  // Null ends it. An observer must outlive its time here.
  virtual void observe(std::size_t seat, emulator::Observer* observer) = 0;
};

// A machine with these hints has a pose that, with `mode`, settles how a player moves.
struct SearchHints {
  // Returns all else that bears on the player's next moves, packed in one word.
  virtual std::uint64_t mode(std::size_t seat) const = 0;
  // Two states with the same poses and the same fingerprint play alike.
  virtual std::uint64_t fingerprint() const = 0;
  virtual bool changes_while_idle() const = 0;
};

// A machine with this check may be written only before its first frame.
struct StartCheck {
  // Throws InputError if the writes have left a state that cannot be played from.
  virtual void check_start() const = 0;
};

struct RecordingHash {
  // Returns the hash that matches and saves hold for this state.
  virtual std::uint32_t hash() const = 0;
};

struct StateStruct {
  // Returns the struct that holds the state, which has the same bytes on the host and in a ROM.
  virtual Bytes state_bytes() const = 0;
};

// A machine with this needs a replay's inputs early, as one linked console may run ahead of
// another.
struct Lookahead {
  virtual void announce(std::span<const formats::Hold> holds) = 0;
};

// One way to go on from a snapshot.
struct Branch {
  std::span<const std::uint8_t> snapshot;
  sim::Pads pads{};
  std::uint32_t likely_frames = 1;  // for which the pads will be held
};

// Holds a branch's pads for at most so many more frames, and returns whether it wants more.
using BranchPlayer = std::function<bool(std::size_t branch, std::uint32_t frames)>;

// A machine with this plays in another process, so it is fast only when given many frames at once.
struct Batching {
  // A tool will play these next, but may stop at any frame.
  virtual void prefetch(std::span<const formats::Hold> holds) = 0;
  // Calls `play` in each branch, where its last call left off, until it wants no more. The branches
  // may take turns, always in the same order. Afterwards only `load` lets the machine go on.
  virtual void play_branches(std::span<const Branch> branches, const BranchPlayer& play) = 0;
};

// A Game may have these.

struct Emulated {
  // Two machines with one identity and the same buttons have the same hashes, on any host.
  struct Identity {
    std::string code;      // a digest of the ROM
    std::string settings;  // a digest of its tick, its keys and its cable's losses
  };

  virtual Identity identity() const = 0;
  // Returns consoles that have run no instruction, and will play no set-up.
  virtual std::unique_ptr<LiveMachine> power_on() const = 0;

  // These give the game to a browser. The second throws InputError if the set-up or a key needs
  // what only the ELF can tell. It leaves out the game file's name and the digest of the start.
  virtual emulator::RomImage image() const = 0;
  virtual Startup startup(const Setup* setup) const = 0;
};

struct DebugInfo {
  // Returns null if the game file names no ELF.
  virtual const symbols::Symbols* symbols() const = 0;
  // Returns the numbers in memory that a column shows, of which a digest has many.
  virtual std::span<const symbols::Part> parts_of(std::string_view column) const = 0;
  // Returns this game in another build, without the watches and keys that the build lacks. Throws
  // InputError.
  virtual std::shared_ptr<const Game> with_build(const std::filesystem::path& elf) const = 0;
};

// Something in a game besides its tiles and players, which a picture can follow through a trace.
struct Prop {
  enum class Kind : std::uint8_t { prize, marker, danger, floor };

  Kind kind = Kind::marker;
  double left = 0;  // pixels
  double top = 0;
  double width = 0;
  double height = 0;
  // Each of these names a column, or is empty. The first two move the prop.
  std::string x = {};
  std::string y = {};
  std::string fate = {};  // the prop is gone while this says `dead`, or has `fate_bit` set
  int fate_bit = 0;
};

// What is known of a game's physics without playing it.
struct KnownPhysics {
  virtual std::optional<sim::Button> dash_button() const = 0;
  virtual bool has_wall_jump() const = 0;
  virtual std::vector<Prop> props() const = 0;
  // Returns what is wrong with a player's move over one frame, if anything is.
  virtual std::optional<std::string_view> check_move(const Pose& from, const Pose& to) const = 0;
};

}  // namespace framelock::machines
