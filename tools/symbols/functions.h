#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tools/symbols/debug_index.h"
#include "tools/symbols/elf_image.h"

namespace framelock::symbols {

// The entries of a function and its clones. `index` is null without DWARF. Throws InputError with
// no file.
std::vector<std::uint32_t> find_entries(const ElfImage& image, const DebugIndex* index,
                                        std::string_view name);

}  // namespace framelock::symbols
