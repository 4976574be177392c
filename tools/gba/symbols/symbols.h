#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/gba/symbols/code_range.h"
#include "tools/gba/symbols/elf_image.h"
#include "tools/gba/symbols/global.h"
#include "tools/gba/symbols/line_table.h"
#include "tools/gba/symbols/listing.h"
#include "tools/gba/symbols/parts.h"
#include "tools/gba/symbols/reader.h"
#include "tools/gba/symbols/source_line.h"

namespace framelock::symbols {

class DebugIndex;

// What a game file says of a watch or a key: a path, a symbol or an address.
struct WatchSpec {
  std::string path;
  std::string symbol;
  std::uint32_t offset = 0;  // from the symbol
  std::optional<std::uint32_t> address;
  std::string type;                      // for a symbol or an address
  std::optional<double> scale;           // in place of the type's own
  std::vector<std::string> except = {};  // members to leave out of a struct or an array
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
  const DebugFile& file() const { return *file_; }

  Watch watch(const WatchSpec& spec) const;

  // Works like `watch`, but also takes a struct, an array or a range, and gives up to `most` of the
  // numbers inside.
  Parts parts(const WatchSpec& spec, std::size_t most) const;

  // Works like `watch`, but throws if the game would ignore a write. Reader::patch gives the bytes.
  Watch key(const WatchSpec& spec) const;

  // Returns a value only if the compiler may keep it in a register without DWARF saying so.
  std::optional<Global> global(const WatchSpec& spec) const;

  // Returns a function's symbol, or one for each clone. An overload is chosen by its parameters, as
  // in "update(int)". Without DWARF, inlined calls cannot be noticed.
  std::vector<Symbol> function_symbols(std::string_view name) const;

  // Returns a function's instructions, also where it is inlined.
  std::vector<CodeRange> function_code(std::string_view name) const;

  Listing list(const ListOptions& options) const;

  // Returns what to change if the game's own code has no DWARF (a library may), or else "".
  std::string advice_on_dwarf() const;

  // Returns the sources that were changed after the ELF was written, the latest first.
  std::vector<std::filesystem::path> newer_sources() const;

  // Returns the functions that a stopped console is in, innermost first, as far as they are known.
  std::vector<std::string> backtrace(const Target& target, std::size_t most) const;

  // Returns where a stopped console is in each function that has unwind tables, innermost first.
  std::vector<std::uint32_t> stack(const Target& target) const;

  // Returns the innermost line of the game's own sources that this instruction belongs to.
  std::optional<SourceLine> source_line(std::uint32_t pc) const;

  // Returns an instruction's line, and then that of each inlined call that holds it. Without DWARF
  // there is one, with no line.
  std::vector<SourceLine> lines_at(std::uint32_t pc) const;

  // Returns where the function that holds an instruction is declared, and then each that is inlined
  // there. The first always has a name, and the pointers last as long as this object.
  std::vector<const SourceLine*> functions_at(std::uint32_t pc) const;

  // The table is read on first need, and lasts as long as this object.
  const LineTable& line_table(bool with_libraries = false) const;

 private:
  friend class RegisterCheck;

  Resolver& resolver() const;
  const DebugIndex* index() const;  // null without DWARF
  template <class Action>
  auto with_names(Action action) const;
  const SourceLine& symbol_at(std::uint32_t pc) const;
  Watch watch_symbol(const WatchSpec& spec) const;

  std::shared_ptr<const DebugFile> file_;
  mutable std::unique_ptr<Resolver> resolver_;
  mutable std::map<bool, LineTable> line_tables_;
  mutable std::map<const Symbol*, SourceLine> symbol_names_;
};

// Makes a watch for a ROM that has no ELF, so the spec must give an address.
Watch watch_without_elf(const WatchSpec& spec);

}  // namespace framelock::symbols
