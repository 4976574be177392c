#pragma once

// Evaluates the DWARF expressions in which LLVM says where each piece of a variable is.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "tools/gba/symbols/cpu_state.h"
#include "tools/gba/symbols/place.h"

namespace framelock::symbols {

// One function's registers and the memory that it sees, as far as they are known.
struct FrameValues {
  std::array<Word, 15> r;
  std::function<Word(std::uint32_t address, std::uint32_t size)> load;
};

// Some bytes of a variable. It needs no DWARF once it is made, so any thread may use it.
class Piece {
 public:
  // Returns the pieces that the expression gives a place. `function` gives the frame base.
  static std::vector<Piece> of(const Expression& expression, std::uint32_t variable_size,
                               const Die& function);

  ByteSpan bytes() const { return bytes_; }
  bool holds(ByteSpan some) const;

  // Returns false if the piece lies in memory.
  bool is_value() const { return is_value_; }

  // Returns the address or the value of the variable's bytes from this offset.
  std::optional<Location> locate(std::uint32_t offset, const FrameValues& frame) const;

 private:
  struct Operation {
    std::uint8_t code = 0;
    std::uint32_t operand = 0;
  };

  Piece(ByteSpan bytes, std::span<const Dwarf_Op> ops, const Die& function);

  ByteSpan bytes_;
  std::vector<Operation> operations_;
  bool is_value_ = false;
};

}  // namespace framelock::symbols
