#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "net/protocol/rom.h"
#include "net/server/connections.h"
#include "sim/rules.h"

namespace framelock::server {

// A playlist is what a host has opened a room to play: packs in turn, or a ROM.
class Playlist {
 public:
  // Returns what is wrong with the room that a Hello asks for, if anything.
  static std::optional<Refusal> check(const wire::Hello& host);

  // `host` has passed `check`.
  explicit Playlist(const wire::Hello& host);

  // Returns why the sender cannot play or watch this playlist, if it cannot.
  std::optional<Refusal> check_guest(const wire::Hello& guest) const;

  const std::optional<protocol::RomIdentity>& rom() const { return rom_; }
  const std::string& startup() const { return startup_; }
  const std::string& pack(std::uint32_t game) const { return packs_[game % packs_.size()]; }
  sim::Rules rules(std::uint32_t game) const;  // they point into the pack
  const std::vector<std::string>& packs() const { return packs_; }
  std::optional<std::uint32_t> input_delay() const { return input_delay_; }

 private:
  std::optional<protocol::RomIdentity> rom_;
  std::string startup_;
  std::vector<std::string> packs_;
  bool has_platformer_ = false;
  std::optional<std::uint32_t> input_delay_;
};

}  // namespace framelock::server
