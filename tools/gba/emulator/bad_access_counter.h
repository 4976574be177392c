#pragma once

#include <array>
#include <cstdarg>
#include <cstdint>
#include <optional>
#include <string_view>

#include "tools/gba/emulator/bad_access.h"
#include "tools/gba/emulator/mgba.h"
#include "tools/gba/emulator/snapshot.h"

namespace framelock::emulator {

// Counts one console's bad accesses. It learns of them from mGBA's log, so good ones cost nothing.
class BadAccessCounter {
 public:
  explicit BadAccessCounter(GBA& gba) : gba_(gba) {}

  // Takes any message that mGBA logs while this console runs.
  void note_log(int category, mLogLevel level, const char* format, va_list arguments);

  void begin_tick() {
    for (Tally& tally : tallies_) tally.is_first_of_tick = true;
  }

  // The count stops at its greatest value.
  std::uint32_t count(Accesses kind) const { return of(kind).count; }
  // Returns the first one of the last tick that had any.
  std::optional<BadAccess> first(Accesses kind) const {
    return count(kind) > 0 ? std::optional(of(kind).first) : std::nullopt;
  }

  // Returns the instruction that last enabled that channel.
  std::uint32_t starter_of_dma(std::size_t channel) const { return dma_starts_[channel].pc; }

  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

 private:
  struct Culprit {
    std::uint32_t pc = 0;
    std::uint32_t lr = 0;
  };

  struct Tally {
    std::uint32_t count = 0;
    BadAccess first;
    bool is_first_of_tick = true;
  };

  const Tally& of(Accesses kind) const { return tallies_[static_cast<std::size_t>(kind)]; }
  void note_memory_error(std::string_view format, va_list arguments);
  void note_bios_error(std::string_view format);
  void note_dma_start(int channel);
  void add(std::uint32_t address, std::uint32_t size, bool is_store);
  Culprit culprit() const;
  Culprit running_instruction() const;
  std::size_t bios_depth(std::uint32_t pushed_bytes) const;

  GBA& gba_;
  std::array<Tally, 2> tallies_;         // by Accesses
  std::array<Culprit, 4> dma_starts_{};  // by channel
  std::array<Culprit, 4> bios_calls_{};  // by depth, since an interrupt may make a call in a call
};

}  // namespace framelock::emulator
