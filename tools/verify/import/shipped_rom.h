#pragma once

#include <filesystem>
#include <vector>

#include "tools/formats/owned_pack.h"

namespace framelock::importer {

// The levels and tunings in a ROM that any version of framelock wrote. Throws InputError if it has
// none.
std::vector<formats::OwnedPack> packs_in_rom(const std::filesystem::path& rom);

}  // namespace framelock::importer
