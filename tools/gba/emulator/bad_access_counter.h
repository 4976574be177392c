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

  void begin_tick() { is_first_of_tick_ = true; }

  // The count stops at its greatest value.
  std::uint32_t count() const { return count_; }
  // Returns the first one of the last tick that had any.
  std::optional<BadAccess> first() const {
    return count_ > 0 ? std::optional(first_) : std::nullopt;
  }

  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

 private:
  struct Culprit {
    std::uint32_t pc = 0;
    std::uint32_t lr = 0;
  };

  void note_memory_error(std::string_view format, va_list arguments);
  void note_bios_error(std::string_view format);
  void note_dma_start(int channel);
  void add(std::uint32_t address, std::uint32_t size, bool is_store);
  Culprit culprit() const;
  Culprit running_instruction() const;
  std::size_t bios_depth(std::uint32_t pushed_bytes) const;

  GBA& gba_;
  std::uint32_t count_ = 0;
  BadAccess first_;
  bool is_first_of_tick_ = true;
  std::array<Culprit, 4> dma_starts_{};  // by channel
  std::array<Culprit, 4> bios_calls_{};  // by depth, since an interrupt may make a call in a call
};

}  // namespace framelock::emulator
