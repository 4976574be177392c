#include "tools/gba/symbols/die.h"

#include <algorithm>

#include "tools/gba/symbols/target.h"

namespace framelock::symbols {

int Die::tag() const { return *this ? libdw().dwarf_tag(&die_) : 0; }

std::optional<Dwarf_Attribute> Die::find(unsigned attribute) const {
  Dwarf_Attribute found;
  if (*this && libdw().dwarf_attr_integrate(&die_, attribute, &found) != nullptr) return found;
  return std::nullopt;
}

bool Die::has_own(unsigned attribute) const {
  Dwarf_Attribute found;
  return *this && libdw().dwarf_attr(&die_, attribute, &found) != nullptr;
}

bool Die::flag(unsigned attribute) const {
  auto found = find(attribute);
  bool is_set = false;
  return found && libdw().dwarf_formflag(&*found, &is_set) == 0 && is_set;
}

std::string_view Die::text(unsigned attribute) const {
  auto found = find(attribute);
  const char* text = found ? libdw().dwarf_formstring(&*found) : nullptr;
  return text != nullptr ? text : "";
}

std::optional<std::int64_t> Die::number(unsigned attribute) const {
  auto found = find(attribute);
  if (!found) return std::nullopt;
  if (found->form == DW_FORM_sdata || found->form == DW_FORM_implicit_const) {
    Dwarf_Sword number = 0;
    if (libdw().dwarf_formsdata(&*found, &number) == 0) return number;
  } else if (Dwarf_Word number = 0; libdw().dwarf_formudata(&*found, &number) == 0) {
    return static_cast<std::int64_t>(number);
  }
  return std::nullopt;
}

Die Die::reference(unsigned attribute) const {
  auto found = find(attribute);
  Dwarf_Die other;
  return found && libdw().dwarf_formref_die(&*found, &other) != nullptr ? Die(other) : Die();
}

std::vector<Expression> Die::own_expressions(unsigned attribute) const {
  Dwarf_Attribute found;
  if (!*this || libdw().dwarf_attr(&die_, attribute, &found) == nullptr) return {};
  std::vector<Expression> expressions;
  Dwarf_Addr base = 0;
  Dwarf_Addr low = 0;
  Dwarf_Addr high = 0;
  Dwarf_Op* ops = nullptr;
  std::size_t count = 0;
  for (std::ptrdiff_t at = 0;
       (at = libdw().dwarf_getlocations(&found, at, &base, &low, &high, &ops, &count)) > 0;) {
    const CodeRange range{static_cast<std::uint32_t>(low), static_cast<std::uint32_t>(high)};
    if (low < high) expressions.push_back({range, {ops, count}, found});
  }
  return expressions;
}

std::vector<Die> Die::children() const {
  std::vector<Die> children;
  Dwarf_Die child;
  if (!*this || libdw().dwarf_child(&die_, &child) != 0) return children;
  do {
    children.emplace_back(child);
  } while (libdw().dwarf_siblingof(&child, &child) == 0);
  return children;
}

Die Die::first_child(int child_tag) const {
  const std::vector<Die> all = children();
  const auto found = std::ranges::find(all, child_tag, &Die::tag);
  return found == all.end() ? Die() : *found;
}

Die Die::unit() const {
  Dwarf_Die unit;
  return *this && libdw().dwarf_diecu(&die_, &unit, nullptr, nullptr) != nullptr ? Die(unit)
                                                                                 : Die();
}

Die Die::declaration() const {
  constexpr int max_links = 16;  // damaged DWARF may loop
  Die die = *this;
  for (int link = 0; link < max_links; ++link) {
    if (die.has_own(DW_AT_abstract_origin)) {
      die = die.reference(DW_AT_abstract_origin);
    } else if (die.has_own(DW_AT_specification)) {
      die = die.reference(DW_AT_specification);
    } else {
      break;
    }
  }
  return die;
}

std::string Die::file() const {
  const Die home = declaration().unit();
  const char* name = *this ? libdw().dwarf_decl_file(&die_) : nullptr;
  const std::filesystem::path folder = home.text(DW_AT_comp_dir);
  return (folder / (name != nullptr ? name : home.name())).lexically_normal().string();
}

std::vector<CodeRange> Die::ranges() const {
  std::vector<CodeRange> ranges;
  Dwarf_Addr base = 0;
  Dwarf_Addr low = 0;
  Dwarf_Addr high = 0;
  for (std::ptrdiff_t at = 0;
       *this && (at = libdw().dwarf_ranges(&die_, at, &base, &low, &high)) > 0;) {
    const CodeRange range{static_cast<std::uint32_t>(low) & ~1U, static_cast<std::uint32_t>(high)};
    if (low < high && is_mapped(range.low, 1)) ranges.push_back(range);
  }
  return ranges;
}

int Die::line_at(std::uint32_t pc) const {
  const Die home = unit();
  Dwarf_Line* row = libdw().dwarf_getsrc_die(&home.die_, pc);
  int line = 0;
  return row != nullptr && libdw().dwarf_lineno(row, &line) == 0 ? line : 0;
}

std::string Die::full_path(const char* file) const {
  const std::filesystem::path folder = unit().text(DW_AT_comp_dir);
  return file != nullptr ? (folder / file).lexically_normal().string() : "";
}

std::string Die::file_at(std::uint32_t pc) const {
  const Die home = unit();
  Dwarf_Line* row = libdw().dwarf_getsrc_die(&home.die_, pc);
  return row != nullptr ? full_path(libdw().dwarf_linesrc(row, nullptr, nullptr)) : "";
}

std::string Die::call_file() const {
  const Die home = unit();
  Dwarf_Files* table = nullptr;
  const auto index = number(DW_AT_call_file);
  if (!index || libdw().dwarf_getsrcfiles(&home.die_, &table, nullptr) != 0) return "";
  return full_path(libdw().dwarf_filesrc(table, *index, nullptr, nullptr));
}

std::vector<std::filesystem::path> Die::source_files() const {
  Dwarf_Files* table = nullptr;
  std::size_t count = 0;
  if (libdw().dwarf_getsrcfiles(&die_, &table, &count) != 0) return {};
  const std::filesystem::path folder = text(DW_AT_comp_dir);
  std::vector<std::filesystem::path> files{(folder / name()).lexically_normal()};
  for (std::size_t i = 0; i < count; ++i) {
    const char* file = libdw().dwarf_filesrc(table, i, nullptr, nullptr);
    if (file != nullptr) files.push_back((folder / file).lexically_normal());
  }
  return files;
}

LineRows Die::line_rows() const {
  Dwarf_Lines* rows = nullptr;
  std::size_t count = 0;
  if (libdw().dwarf_getsrclines(&die_, &rows, &count) != 0) return {};
  LineRows table;
  std::map<const char*, std::size_t> by_name;
  for (std::size_t i = 0; i < count; ++i) {
    Dwarf_Line* row = libdw().dwarf_onesrcline(rows, i);
    const char* name = libdw().dwarf_linesrc(row, nullptr, nullptr);
    bool ends = false;
    libdw().dwarf_lineendsequence(row, &ends);
    if (name == nullptr || ends) continue;
    const auto [file, is_new] = by_name.try_emplace(name);
    if (is_new) {
      const std::filesystem::path path = full_path(name);
      file->second = std::ranges::find(table.files, path) - table.files.begin();
      if (file->second == table.files.size()) table.files.push_back(path);
    }
    LineRows::Row& read = table.rows.emplace_back();
    Dwarf_Addr address = 0;
    libdw().dwarf_lineaddr(row, &address);
    libdw().dwarf_lineno(row, &read.line);
    libdw().dwarf_linecol(row, &read.column);
    libdw().dwarf_linebeginstatement(row, &read.is_statement);
    read.address = static_cast<std::uint32_t>(address);
    read.file = file->second;
  }
  return table;
}

std::map<std::filesystem::path, std::vector<Statement>> Die::statements() const {
  const auto [files, rows] = line_rows();
  std::vector<std::vector<Statement>> by_index(files.size());
  for (const LineRows::Row& row : rows) {
    if (row.is_statement) by_index[row.file].push_back(row);
  }
  std::map<std::filesystem::path, std::vector<Statement>> by_file;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!by_index[i].empty()) by_file[files[i]] = std::move(by_index[i]);
  }
  return by_file;
}

bool is_rust(const Die& die) {
  return die.declaration().unit().number(DW_AT_language) == DW_LANG_Rust;
}

bool is_by_gcc(const Die& unit) {
  const std::string_view producer = unit.text(DW_AT_producer);
  return producer.empty() || producer.starts_with("GNU");
}

std::vector<Die> units_of(Dwarf* dwarf) {
  std::vector<Die> units;
  Dwarf_CU* unit = nullptr;
  Dwarf_Die root;
  while (libdw().dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &root, nullptr) == 0) {
    units.emplace_back(root);
  }
  return units;
}

}  // namespace framelock::symbols
