#pragma once

#include <string>

namespace framelock::symbols {

// Unpacks those sections of a 32-bit ELF that the linker packed with zstd, which libdw reads only
// from version 0.189. Returns false if one is damaged.
bool unpack_zstd_sections(std::string& elf);

}  // namespace framelock::symbols
