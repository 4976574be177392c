#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "tools/gba/symbols/code_range.h"
#include "tools/gba/symbols/elf_image.h"

namespace framelock::symbols {

// Where some code jumps, as far as its instructions say. A call is no jump.
class Jumps {
 public:
  Jumps(const ElfImage& image, std::span<const CodeRange> code);

  std::vector<std::uint32_t> conditional() const;
  bool is_target(std::uint32_t address) const { return targets_.contains(address); }

  // Returns whether it is an ARM instruction that has a condition, and is no jump.
  bool may_be_skipped(std::uint32_t address) const;

  // Returns the first jump from this address on.
  std::uint32_t end_of_block(std::uint32_t address) const;
  // Returns the instruction before this one, if it always leads here.
  std::optional<std::uint32_t> straight_before(std::uint32_t address) const;

 private:
  const ElfImage& image_;
  std::map<std::uint32_t, bool> is_conditional_;  // of each jump
  std::set<std::uint32_t> targets_;
};

}  // namespace framelock::symbols
