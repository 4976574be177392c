#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace framelock::symbols {

class DebugFile;

struct SourceLine {
  std::string file;
  int line = 0;
  std::string function = {};
};

// Returns the innermost line of the game's own sources that an instruction belongs to. For inlined
// library code, that is the line of the call. The caller holds the file's mutex.
std::optional<SourceLine> own_source_line(const DebugFile& file, std::uint32_t pc);

}  // namespace framelock::symbols
