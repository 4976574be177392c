#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "net/link/packets.h"
#include "sim/engine/any_world.h"

namespace framelock::link {

// Compares hashes of confirmed states with the other consoles'. Either side may get there first.
class DesyncCheck {
 public:
  // Returns the packet to send, for those frames that are checked.
  std::optional<Check> confirm(const sim::AnyWorld& world) {
    if (world.frame() % Check::interval != 0) return std::nullopt;
    const auto number = world.frame() / Check::interval % (1U << Check::number_bits);
    return ours_[number % ours_.size()] =
               Check{static_cast<std::uint8_t>(number), sim::hash(world)};
  }

  void hear(std::size_t seat, const Check& check) { theirs_[seat] = check; }

  bool disagrees(std::size_t seat) {
    std::optional<Check>& theirs = theirs_[seat];
    if (!theirs) return false;
    const std::optional<Check>& ours = ours_[theirs->number % ours_.size()];
    if (!ours || ours->number != theirs->number) return false;
    const bool differ = ours->hash != theirs->hash;
    theirs.reset();  // numbers come round again
    return differ;
  }

 private:
  std::array<std::optional<Check>, 4> ours_{};
  std::array<std::optional<Check>, sim::max_players> theirs_{};
};

}  // namespace framelock::link
