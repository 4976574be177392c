#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tools/gba/symbols/elf_image.h"

namespace framelock::inspect {

// An instruction, in forms that stay the same wherever the linker puts things.
struct Operation {
  std::uint32_t address = 0;
  std::size_t exact = 0;
  // This leaves out its registers too. It is 0 if it only moves a value, or jumps in any case.
  std::size_t loose = 0;
};

std::vector<Operation> operations_of(const symbols::ElfImage& image,
                                     const symbols::Symbol& function);

}  // namespace framelock::inspect
