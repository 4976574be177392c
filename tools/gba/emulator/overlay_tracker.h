#pragma once

#include <cstdint>
#include <vector>

#include "tools/gba/emulator/observer.h"
#include "tools/gba/emulator/snapshot.h"
#include "tools/gba/emulator/target.h"

namespace framelock::emulator {

// Sees which overlays the game has copied in, by the CPU, a DMA or the BIOS. Their bytes cannot
// tell, because the game changes them.
class OverlayTracker {
 public:
  explicit OverlayTracker(std::vector<Overlay> overlays);

  void note(const BusAccess& access) {
    access.is_store ? note_store(access.address) : note_load(access.address);
  }
  bool has_loaded(const Overlay& overlay) const;

  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

 private:
  void note_load(std::uint32_t address);
  void note_store(std::uint32_t address);

  static constexpr std::size_t none = SIZE_MAX;

  std::vector<Overlay> overlays_;
  std::vector<std::uint8_t> is_loaded_;
  // This is the overlay whose first bytes were read, and have yet to be stored.
  std::size_t being_copied_ = none;
};

}  // namespace framelock::emulator
