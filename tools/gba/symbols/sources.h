#pragma once

// The files from which an ELF was compiled. Hold the DebugFile's mutex to call these.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tools/gba/symbols/debug_file.h"

namespace framelock::symbols {

// Guesses from its path whether the file belongs to butano, libtonc, libgba, agb, libc and so on.
// The folders that it shares with the game's build folder do not count, since a game may itself lie
// in one such as ~/vendor or ~/bn_demo. This needs no mutex.
bool is_library_file(std::string_view file, std::string_view build_folder);

// Returns the files that the DWARF names, whether or not they exist.
std::vector<std::filesystem::path> source_files(const DebugFile& file);

// Returns what to change if no DWARF names the game's own variables, or else "".
std::string advice_on_dwarf(const DebugFile& file);

}  // namespace framelock::symbols
