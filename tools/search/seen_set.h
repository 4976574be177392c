#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace framelock::search {

// Finds the indices of nodes by their hashes. It uses open addressing, at most half full, because a
// search spends most of its time here and std::unordered_set takes two cache misses instead of one.
class SeenSet {
 public:
  // Each entry takes this much at the moment when the table doubles.
  static constexpr std::size_t peak_bytes = 48;

  // Returns whether `matches` accepts an index that was added with this hash.
  bool contains(std::uint32_t hash, auto matches) const {
    for (std::size_t at = hash & mask(); slots_[at].index != vacant; at = (at + 1) & mask()) {
      if (slots_[at].hash == hash && matches(slots_[at].index)) return true;
    }
    return false;
  }

  void add(std::uint32_t hash, std::uint32_t index) {
    if (++size_ * 2 > slots_.size()) {
      for (const Slot slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
        if (slot.index != vacant) place(slot);
      }
    }
    place({hash, index});
  }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t index = vacant;
  };

  std::size_t mask() const { return slots_.size() - 1; }

  void place(Slot slot) {
    std::size_t at = slot.hash & mask();
    while (slots_[at].index != vacant) at = (at + 1) & mask();
    slots_[at] = slot;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(1024);
  std::size_t size_ = 0;
};

}  // namespace framelock::search
