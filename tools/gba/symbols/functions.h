#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tools/gba/symbols/debug_index.h"
#include "tools/gba/symbols/elf_image.h"

namespace framelock::symbols {

// Returns a function and its clones. `index` is null without DWARF. Its InputError names no file.
std::vector<Symbol> find_function(const ElfImage& image, const DebugIndex* index,
                                  std::string_view name);

// Returns a function's instructions, also where it is inlined. Its InputError names no file.
std::vector<CodeRange> code_of_function(const ElfImage& image, const DebugIndex* index,
                                        std::string_view name);

}  // namespace framelock::symbols
