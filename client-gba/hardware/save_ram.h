#pragma once

#include <cstdint>
#include <span>

#include "sim/log/save_log.h"

namespace framelock::gba {

// The cartridge's battery-backed memory.
class SaveRam final : public sim::LogMedium {
 public:
  // A copy of it all, good until the next call.
  static std::span<const std::uint8_t> read();

  // Much quicker than `read`, and true of any memory that holds a log.
  static bool may_hold_log();

  std::size_t size() const override { return sim::save_ram_size; }
  void write(std::size_t offset, std::span<const std::uint8_t> bytes) override;
};

}  // namespace framelock::gba
