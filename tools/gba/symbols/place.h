#pragma once

#include <cstdint>
#include <optional>

#include "tools/gba/symbols/access_path.h"
#include "tools/gba/symbols/die.h"

namespace framelock::symbols {

struct ByteSpan {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;

  std::uint32_t end() const { return offset + size; }
};

// Returns where a variable's expression puts these bytes of it. Fails if it leaves them out, splits
// them, or needs more than a base and an offset. `function` gives the frame base.
std::optional<Place> place_of(const Expression& expression, ByteSpan bytes, const Die& function);

// Returns the first fixed address of the variable's storage, even if the linker discarded it.
std::optional<std::uint32_t> static_address(const Die& variable);

}  // namespace framelock::symbols
