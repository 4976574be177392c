#pragma once

#include <dwarf.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/gba/symbols/code_range.h"
#include "tools/gba/symbols/libdw.h"

namespace framelock::symbols {

// One entry of a location list. A lone expression holds for every address.
struct Expression {
  CodeRange range;
  std::span<Dwarf_Op> ops;
  Dwarf_Attribute attribute;
};

// Where the code of a statement begins.
struct Statement {
  std::uint32_t address = 0;
  int line = 0;
  int column = 0;  // 0 if it is not stated
};

// A unit's line table. The last row at an address is that of the instruction there.
struct LineRows {
  struct Row : Statement {
    std::size_t file = 0;
    bool is_statement = false;
  };

  std::vector<std::filesystem::path> files;
  std::vector<Row> rows;  // by address, and then as the compiler wrote them
};

// A DWARF entry. An empty one has no attributes. Except in the functions named `own`, attributes
// are also sought through DW_AT_abstract_origin and DW_AT_specification.
class Die {
 public:
  Die() = default;
  explicit Die(const Dwarf_Die& die) : die_(die) {}

  explicit operator bool() const { return die_.addr != nullptr; }
  const void* id() const { return die_.addr; }

  int tag() const;
  std::string_view name() const { return text(DW_AT_name); }
  bool has_own(unsigned attribute) const;
  bool flag(unsigned attribute) const;
  std::string_view text(unsigned attribute) const;
  std::optional<std::int64_t> number(unsigned attribute) const;
  Die reference(unsigned attribute) const;
  std::vector<Expression> own_expressions(unsigned attribute) const;

  Die type() const { return reference(DW_AT_type); }
  std::vector<Die> children() const;
  Die first_child(int child_tag) const;
  Die unit() const;

  // Returns the entry that lies in the scope where the source declares this one.
  Die declaration() const;
  std::string file() const;
  int line() const { return static_cast<int>(number(DW_AT_decl_line).value_or(0)); }

  // Leaves out code that the linker discarded.
  std::vector<CodeRange> ranges() const;

  // These look in the unit's line table, and return 0 or "" if that has no line.
  int line_at(std::uint32_t pc) const;
  std::string file_at(std::uint32_t pc) const;

  // Returns the file in which an inlined call was made.
  std::string call_file() const;

  // Returns a unit's own file, and the headers that gave it code or declarations.
  std::vector<std::filesystem::path> source_files() const;

  LineRows line_rows() const;
  // Returns a unit's statements, by file.
  std::map<std::filesystem::path, std::vector<Statement>> statements() const;

 private:
  std::string full_path(const char* file) const;
  std::optional<Dwarf_Attribute> find(unsigned attribute) const;

  mutable Dwarf_Die die_{};  // libdw caches in it
};

bool is_rust(const Die& die);

// A unit that does not say, or an empty one, is taken to be GCC's.
bool is_by_gcc(const Die& unit);

std::vector<Die> units_of(Dwarf* dwarf);

}  // namespace framelock::symbols
