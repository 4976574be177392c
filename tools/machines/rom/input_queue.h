#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/machines/rom/rom_runner.h"

namespace framelock::machines {

// The buttons and writes for a run of ticks, which each console takes at its own pace.
class InputQueue {
 public:
  explicit InputQueue(std::uint32_t first = 0) : first_(first) {}

  std::uint32_t end() const { return first_ + static_cast<std::uint32_t>(pads_.size()); }
  const sim::Pads& pads(std::uint32_t tick) const { return pads_[tick - first_]; }
  sim::Pads last_pads() const { return pads_.empty() ? sim::Pads{} : pads_.back(); }

  void add(const sim::Pads& pads) { pads_.push_back(pads); }

  // The write comes before the next buttons.
  void add_write(std::size_t seat, std::size_t column, std::int64_t raw);

  // Makes the writes that are due to a console at its sync point. Returns why one failed, if any
  // did.
  std::optional<std::string> make_writes(RomRunner& runner, std::size_t seat) const;

  // It keeps the last buttons.
  void forget_before(std::uint32_t tick);

  void save(emulator::Bytes& snapshot) const;
  void load(emulator::ByteView& snapshot);

 private:
  struct Write {
    std::uint64_t tick = 0;
    std::size_t seat = 0;
    std::size_t column = 0;
    std::int64_t raw = 0;
  };

  std::uint32_t first_;
  std::vector<sim::Pads> pads_;
  std::vector<Write> writes_;
};

}  // namespace framelock::machines
