#pragma once

// The files from which an ELF was compiled. Hold the DebugFile's mutex to call these.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tools/gba/symbols/debug_file.h"

namespace framelock::symbols {

// A guess: butano, libtonc, libgba, agb, libc and so on.
bool is_library_file(std::string_view file);

// Those that the DWARF names, whether or not they are on this machine.
std::vector<std::filesystem::path> source_files(const DebugFile& file);

// What to change if the game's own code has no DWARF that names its variables. Otherwise empty.
std::string advice_on_dwarf(const DebugFile& file);

}  // namespace framelock::symbols
