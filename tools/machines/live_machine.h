#pragma once

// The part of the seam for play in real time.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/pad.h"
#include "tools/formats/replay.h"

namespace framelock::machines {

// A console for each player, run by the video frame. Each asks for its buttons at its own ticks,
// just as in a replay, so those buttons as a replay give the same game.
class LiveMachine {
 public:
  // `tick` counts a seat's from 0, since it went live. It must not throw.
  using Keypad = std::function<sim::Pad(std::size_t seat, std::uint32_t tick)>;

  virtual ~LiveMachine() = default;

  virtual std::size_t seats() const = 0;

  // Throws a Fault at a crash. After that, only `load` makes it fit to go on.
  virtual void run_frame(const Keypad& keypad) = 0;

  // A linked console may run a little way into the next video frame. It then waits for that frame
  // before it asks, unless this was called, as for a match of cable version 1.
  virtual void allow_early_ticks() {}

  // How often that seat has asked.
  virtual std::uint32_t ticks(std::size_t seat) const = 0;

  // Only from within the keypad, for the seat that asks.
  virtual void write(std::size_t seat, std::size_t column, std::int64_t raw) = 0;

  // What would fail a replay by now, but need not end play, such as a long time with no tick.
  virtual std::optional<std::string> complaint() const = 0;

  // All are drawn at first. Drawing is most of a frame's cost, and changes nothing else.
  virtual void set_drawn(std::size_t seat, bool is_drawn) = 0;
  virtual std::span<const std::uint32_t> picture(std::size_t seat) const = 0;

  // Left and right in turn at 48 kHz, since the last call. A seat is silent until the first.
  virtual std::vector<std::int16_t> take_sound(std::size_t seat) = 0;

  // As a save file would hold it. It is the given save, or empty, if the game has not touched it.
  virtual std::vector<std::uint8_t> save_ram(std::size_t seat) const = 0;

  // Appends a snapshot of all the consoles and their cable, about 400 KB for each.
  virtual void save(std::vector<std::uint8_t>& bytes) const = 0;
  virtual void load(std::span<const std::uint8_t> snapshot) = 0;

  // Equal on any host, given the same `identity` and the same buttons.
  virtual std::uint32_t hash(std::size_t seat) const = 0;

  struct Identity {
    std::string code;  // a digest of the ROM
    std::string rest;  // and one of its tick, its keys and its cable's losses
    std::string emulator;
    std::uint32_t cable_version = 0;
  };
  virtual Identity identity() const = 0;
};

// The buttons that each seat was given, tick by tick.
class TickLog {
 public:
  explicit TickLog(std::size_t seats) : pads_(seats) {}

  std::size_t seats() const { return pads_.size(); }

  // Runs a video frame in which these are held.
  void run_frame(LiveMachine& machine, const sim::Pads& held);

  // Each forgets that seat's from this tick on, if it had any.
  void put(std::size_t seat, std::uint32_t tick, sim::Pad pad);
  void cut(std::size_t seat, std::uint32_t tick);

  // Makes that seat's so long, with `pad` on each tick that is new.
  void fill(std::size_t seat, std::uint32_t length, sim::Pad pad);

  std::optional<sim::Pad> pad(std::size_t seat, std::uint32_t tick) const;
  std::uint32_t length(std::size_t seat) const { return pads_[seat].size(); }
  std::uint32_t length() const;  // the longest seat's

  // Past its own length a seat has no buttons.
  std::vector<formats::Hold> holds(std::uint32_t first = 0, std::uint32_t end = UINT32_MAX) const;

 private:
  std::vector<std::vector<sim::Pad>> pads_;
};

}  // namespace framelock::machines
