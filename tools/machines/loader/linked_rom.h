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
#include "tools/machines/portable/portable_rom.h"

namespace framelock::machines {

class LinkedRom {
 public:
  // `scenario` gives the game file and any keys. `loader` must outlive it. Throws InputError.
  LinkedRom(Loader& loader, formats::Scenario scenario);

  const protocol::RomIdentity& identity() const { return identity_; }

  // Returns the `tick` under which this game would have that identity, if it is not the game's own.
  // It cannot find a tick function.
  std::optional<std::string> tick_of(const protocol::RomIdentity& played) const;

  std::filesystem::path setup() const;  // empty if its game file names none

  // Returns the save RAM that the game file names, if any.
  std::string own_save() const;

  // Returns a console for each save, with the set-up played. Throws InputError, also if the set-up
  // fails.
  std::unique_ptr<LiveMachine> switch_on(std::span<const std::string> saves) const;

  // These give the game as a browser plays it. The last two throw InputError if no browser can.
  emulator::ByteView image() const;
  Startup startup() const;
  PortableRom portable() const { return {identity_.name, image(), startup()}; }

  // Returns what a replay of those consoles must name.
  formats::Scenario scenario_with(std::span<const std::string> saves) const;

 private:
  Loader& loader_;
  formats::Scenario scenario_;
  GamePointer game_;  // for two players, with no set-up
  protocol::RomIdentity identity_;
};

}  // namespace framelock::machines
