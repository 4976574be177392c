#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "client-gba/format/art.h"
#include "client-gba/format/cartridge.h"
#include "sim/engine/any_pack.h"
#include "sim/log/save_log.h"

namespace framelock::gba {

// Holds the cartridge's checked contents. Packs of one level share a name and lie side by side.
class Catalog {
 public:
  struct Entry {
    sim::Pack pack;
    std::uint32_t level_digest = 0;
    std::uint32_t tuning_digest = 0;
    Look look = {};
  };

  // Returns what is wrong, or nothing.
  std::string_view load(std::span<const std::uint8_t> contents);

  Boot boot() const { return boot_; }
  std::string_view title() const { return title_.empty() ? "FRAMELOCK" : title_; }
  std::size_t first_pack() const { return first_pack_; }
  std::span<const std::uint8_t> attachment() const { return attachment_; }
  // Returns null if each level has its own start.
  const sim::AnyWorld* start() const { return start_.player_count() > 0 ? &start_ : nullptr; }
  std::size_t size() const { return size_; }
  const Entry& operator[](std::size_t index) const { return entries_[index]; }

  // `way` is 1 or -1, and both wrap round. A change of level keeps the tuning if it can.
  std::size_t step_level(std::size_t index, int way) const;
  std::size_t step_tuning(std::size_t index, int way) const;

  std::optional<std::size_t> find(const sim::LogHeader& header) const;

 private:
  std::size_t step(std::size_t index, int way) const { return (index + size_ + way) % size_; }
  bool share_level(std::size_t first, std::size_t second) const;
  void hand_out_art(const std::uint8_t* block);

  Boot boot_ = Boot::menu;
  std::string_view title_;
  std::size_t first_pack_ = 0;
  std::span<const std::uint8_t> attachment_;
  sim::AnyWorld start_;
  std::size_t size_ = 0;
  std::array<Entry, max_packs> entries_{};
};

}  // namespace framelock::gba
