#pragma once

#include <cstdint>
#include <span>

#include "sim/log/save_log.h"

namespace framelock::gba {

// This is the cartridge's battery-backed memory.
class SaveRam final : public sim::LogMedium {
 public:
  // Returns a copy of all of it, which is valid until the next call.
  static std::span<const std::uint8_t> read();

  // Returns true for any memory that holds a log, and is much quicker than `read`.
  static bool may_hold_log();

  std::size_t size() const override { return sim::save_ram_size; }
  void write(std::size_t offset, std::span<const std::uint8_t> bytes) override;
};

}  // namespace framelock::gba
