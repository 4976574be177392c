#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/formats/column.h"
#include "tools/formats/game_file.h"
#include "tools/gba/symbols/symbols.h"

namespace framelock::machines {

// What one column of a ROM reads: one number, or a digest of many.
struct Watched {
  std::optional<std::int64_t> read(symbols::Reader& reader) const {
    return is_digest ? digest(reader) : reader.read(parts.front().watch);
  }

  std::vector<symbols::Part> parts;
  bool is_digest = false;
  std::size_t line = 0;  // of the game file

 private:
  std::optional<std::int64_t> digest(symbols::Reader& reader) const;
};

struct WatchedColumns {
  std::vector<Watched> watched;
  std::vector<formats::Column> columns;  // one for each of `watched`
};

// Looks up each line of [watch]. `elf` is null if the ROM has none. Throws InputError.
WatchedColumns look_up_watches(const formats::GameFile& file, const symbols::Symbols* elf);

// Drops the watches and keys that the ELF lacks. Throws InputError if that leaves no watch.
void drop_entries_lacking_in(const symbols::Symbols& elf, formats::GameFile& file);

symbols::WatchSpec spec_of(const formats::GameFile::Entry& entry);

// Returns how a trace shows that format. Throws InputError for a scale that it cannot show.
formats::Column column_of(std::string name, const symbols::Format& format);
// Works like `column_of`, but drops a scale that a trace cannot show.
formats::Column shown_column(symbols::Format format);

}  // namespace framelock::machines
