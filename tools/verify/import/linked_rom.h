#pragma once

// A user's ROM as rooms and their matches know it.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "net/protocol/rom.h"
#include "tools/formats/replay_writer.h"
#include "tools/machines/live_machine.h"
#include "tools/machines/loader/loader.h"

namespace framelock::importer {

class LinkedRom {
 public:
  // `scenario` gives the game file and any keys. `loader` must outlive it. Throws InputError.
  LinkedRom(machines::Loader& loader, formats::Scenario scenario);

  const protocol::RomIdentity& identity() const { return identity_; }

  // The `tick` under which this game would have that identity, if it is another than its own.
  // That of a function cannot be found.
  std::optional<std::string> tick_of(const protocol::RomIdentity& played) const;

  bool has_setup() const;

  // The save RAM that the game file names, if any.
  std::string own_save() const;

  // A console for each save, with the set-up played. Throws InputError, also if the set-up fails.
  std::unique_ptr<machines::LiveMachine> switch_on(std::span<const std::string> saves) const;

  // For a replay of what those consoles play.
  formats::Scenario scenario_with(std::span<const std::string> saves) const;

 private:
  machines::Loader& loader_;
  formats::Scenario scenario_;
  protocol::RomIdentity identity_;
};

// How often each console has read its buttons.
using Ticks = std::array<std::uint32_t, sim::max_players>;

Ticks ticks_of(const machines::LiveMachine& consoles);

// InputQueue pads by video frame, as a network carries them, into a replay's pads by tick.
class TickedPads {
 public:
  explicit TickedPads(std::size_t seats) : log_(seats) {}

  // Takes each video frame in order, with the ticks that had been read by its end.
  void add(const sim::Pads& pads, const Ticks& ticks);

  // To the last tick that every console has read, or that any has read a button on.
  std::vector<formats::Hold> holds() const;

 private:
  machines::TickLog log_;
};

}  // namespace framelock::importer
