#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/gba/symbols/elf_image.h"
#include "tools/gba/symbols/global.h"
#include "tools/gba/symbols/listing.h"
#include "tools/gba/symbols/watch.h"

namespace framelock::symbols {

// What a game file says of a watch or a key: a path, a symbol or an address.
struct WatchSpec {
  std::string path;
  std::string symbol;
  std::uint32_t offset = 0;  // from the symbol
  std::optional<std::uint32_t> address;
  std::string type;             // for a symbol or an address
  std::optional<double> scale;  // in place of the type's own
};

// A game's ELF, and what its names mean. Any thread may use it. DWARF is indexed on first need.
// Everything here throws InputError, naming the file, the cause and the remedy.
class Symbols {
 public:
  explicit Symbols(std::filesystem::path elf);
  ~Symbols();
  Symbols(const Symbols&) = delete;
  Symbols& operator=(const Symbols&) = delete;

  const ElfImage& image() const;

  Watch watch(const WatchSpec& spec) const;

  // The same, but refuses what the game would not see written. Reader::patch gives the bytes.
  Watch key(const WatchSpec& spec) const;

  // None unless the compiler is free to keep it in a register, where DWARF would not say so.
  std::optional<Global> global(const WatchSpec& spec) const;

  // Where every call of a function arrives: one address, or one for each clone. An overload is
  // chosen by its parameters, as in "update(int)". Without DWARF, inlined calls cannot be noticed.
  std::vector<std::uint32_t> function_entries(std::string_view name) const;
  std::vector<Symbol> function_symbols(std::string_view name) const;

  Listing list(const ListOptions& options) const;

  // What to change if the game's own code has no DWARF, though a library may. Otherwise empty.
  std::string advice_on_dwarf() const;

  // The sources that were changed after the ELF was written, the latest first.
  std::vector<std::filesystem::path> newer_sources() const;

  // The functions that a stopped console is in, innermost first, as far as they can be told.
  std::vector<std::string> backtrace(const Target& target, std::size_t most) const;

 private:
  friend class RegisterCheck;

  Resolver& resolver() const;
  Watch watch_symbol(const WatchSpec& spec) const;

  std::shared_ptr<const DebugFile> file_;
  mutable std::unique_ptr<Resolver> resolver_;
};

// For a ROM that has no ELF, and so only addresses.
Watch watch_without_elf(const WatchSpec& spec);

}  // namespace framelock::symbols
