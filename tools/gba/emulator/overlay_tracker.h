#pragma once

#include <cstdint>
#include <vector>

#include "tools/gba/emulator/mgba.h"
#include "tools/gba/emulator/snapshot.h"
#include "tools/gba/symbols/target.h"

namespace framelock::emulator {

// Sees which overlays the game has copied in, by the CPU, a DMA or the BIOS. Their bytes cannot
// tell, as the game changes them. It hooks every load and store, and takes no emulated time.
class OverlayTracker : mCPUComponent {
 public:
  OverlayTracker(ARMCore& cpu, std::vector<symbols::Overlay> overlays);
  ~OverlayTracker();
  OverlayTracker(const OverlayTracker&) = delete;
  OverlayTracker& operator=(const OverlayTracker&) = delete;

  bool has_loaded(const symbols::Overlay& overlay) const;

  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

 private:
  static OverlayTracker& of(ARMCore* cpu);

  template <auto Usual>
  static std::uint32_t on_load(ARMCore* cpu, std::uint32_t address, int* cycles);
  template <auto Usual, class Number>
  static void on_store(ARMCore* cpu, std::uint32_t address, Number value, int* cycles);
  template <auto Usual, auto Note>
  static std::uint32_t on_many(ARMCore* cpu, std::uint32_t base, int mask, LSMDirection direction,
                               int* cycles);

  void note_load(std::uint32_t address);
  void note_store(std::uint32_t address);

  static constexpr std::size_t none = SIZE_MAX;

  ARMCore& cpu_;
  ARMMemory usual_;
  std::vector<symbols::Overlay> overlays_;
  std::vector<std::uint8_t> is_loaded_;
  std::size_t in_hand_ = none;  // whose first bytes were read, and have yet to be stored
};

}  // namespace framelock::emulator
