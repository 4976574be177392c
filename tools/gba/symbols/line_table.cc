#include "tools/gba/symbols/line_table.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <utility>

#include "tools/gba/symbols/debug_file.h"
#include "tools/gba/symbols/instructions.h"
#include "tools/gba/symbols/sources.h"

namespace framelock::symbols {
namespace {

bool is_conditional_jump(const ElfImage& image, std::uint32_t pc, std::uint32_t width) {
  constexpr std::uint32_t always = 0xE;
  const std::string_view code = image.bytes_at(pc);
  std::uint32_t op = 0;
  std::memcpy(&op, code.data(), std::min<std::size_t>(code.size(), width));
  if (width == 2) return field(op, 12, 4) == 0xD && field(op, 8, 4) < always;
  const bool is_branch = field(op, 25, 3) == 5 || (op & 0x0FFF'FFF0) == 0x012F'FF10;
  const bool pops_pc = field(op, 25, 3) == 4 && bit(op, 20) && bit(op, 15);
  return field(op, 28, 4) < always && (is_branch || pops_pc);
}

// A lambda's lines count as those of the function that it stands in.
bool is_written_as_function(const Die& function) {
  return function.line() != 0 && !function.flag(DW_AT_artificial) && !function.name().empty() &&
         !function.name().starts_with('{');
}

// Returns "a::f" for "a::f<int>", so that a template has one name.
std::string without_arguments(std::string_view name) {
  std::string plain;
  int depth = 0;
  for (const char c : name) {
    if (c == '<' && !plain.ends_with("operator") && !plain.ends_with("operator<")) ++depth;
    if (depth == 0) plain += c;
    if (c == '>' && depth > 0) --depth;
  }
  return plain;
}

class LineTableReader {
 public:
  LineTableReader(const DebugFile& file, bool with_libraries)
      : file_(file), code_(file.code()), with_libraries_(with_libraries) {}

  LineTable read() && {
    for (const Die& unit : units_of(file_.dwarf())) {
      if (std::ranges::none_of(unit.source_files(),
                               [&](const auto& path) { return is_wanted(path.string()); }))
        continue;
      add_functions(unit);
      add_statements(unit);
    }
    for (const auto& [path, source] : sources_) {
      if (!source.lines.empty()) add_source(path, source);
    }
    std::ranges::sort(table_.starts);
    add_branches();
    return std::move(table_);
  }

 private:
  struct Source {
    struct Line {
      std::set<std::uint32_t> addresses;
      std::set<int> columns;
    };

    std::map<int, Line> lines;
    std::map<int, std::string> functions;  // by the lines that name them
  };

  bool is_wanted(const std::string& path) const {
    // GCC names files such as <built-in> and <artificial>.
    return !path.ends_with('>') && (with_libraries_ || !is_library_file(path));
  }

  bool is_live_code(std::uint32_t address) const {
    return code_.unit_at(address) && !file_.image().is_overlaid(address);
  }

  void add_functions(const Die& unit) {
    for (const Die& function : functions_of(unit)) {
      if (!is_written_as_function(function)) continue;
      const SourceLine& named = code_.declaration_of(function);
      if (is_wanted(named.file))
        sources_[named.file].functions.try_emplace(named.line, without_arguments(named.function));
    }
  }

  void add_statements(const Die& unit) {
    // Only GCC gives a statement to a line whose code is all in inlined calls.
    const bool needs_calls = !is_by_gcc(unit);
    for (const auto& [path, statements] : unit.statements()) {
      const bool is_counted = is_wanted(path.string());
      if (!is_counted && !needs_calls) continue;
      for (const auto& [address, number, column] : statements) {
        if (number == 0 || !is_live_code(address)) continue;
        if (is_counted) {
          Source::Line& line = sources_[path.string()].lines[number];
          line.addresses.insert(address);
          line.columns.insert(column);
        }
        if (needs_calls) add_calls_around(address);
      }
    }
  }

  void add_calls_around(std::uint32_t address) {
    const std::vector<Die> bodies = code_.bodies_at(address);
    for (std::size_t depth = 1; depth < bodies.size(); ++depth) {
      const auto [call, is_new] = calls_.try_emplace(bodies[depth].id());
      if (is_new) {
        const std::string path = bodies[depth].call_file();
        const auto number = static_cast<int>(bodies[depth].number(DW_AT_call_line).value_or(0));
        if (number != 0 && is_wanted(path)) call->second = &sources_[path].lines[number];
      }
      if (call->second != nullptr) call->second->addresses.insert(address);
    }
  }

  // A line belongs to the last function that is named above it. So may the initialiser of a global,
  // which is why not every line shows that the function ran.
  void add_source(const std::string& path, const Source& source) {
    const std::size_t file = table_.files.size();
    table_.files.push_back(path);
    int last_declared = 0;
    for (const auto& [number, line] : source.lines) {
      const auto after = source.functions.upper_bound(number);
      const int declared = after == source.functions.begin() ? 0 : std::prev(after)->first;
      const bool is_first = declared != std::exchange(last_declared, declared);
      if (is_first) table_.functions.push_back({std::prev(after)->second, file, declared});
      for (const std::uint32_t address : line.addresses) {
        const auto is_its_body = [&](const Die& body) { return body.line() == declared; };
        table_.starts.push_back(
            {address, table_.lines.size(),
             is_first ||
                 (declared != 0 && std::ranges::any_of(code_.bodies_at(address), is_its_body))});
      }
      table_.lines.push_back({file, number, line.columns.empty() ? 0 : *line.columns.begin(),
                              declared == 0 ? LineTable::none : table_.functions.size() - 1});
    }
  }

  std::size_t line_of(std::uint32_t pc) const {
    const Die unit = code_.unit_at(pc);
    if (!unit) return LineTable::none;
    const std::string path = unit.file_at(pc);
    const auto file = std::ranges::lower_bound(table_.files, path);
    if (file == table_.files.end() || *file != path) return LineTable::none;
    const auto place_of = [](const LineTable::Line& line) {
      return std::pair(line.file, line.number);
    };
    const std::pair place(static_cast<std::size_t>(file - table_.files.begin()), unit.line_at(pc));
    const auto line = std::ranges::lower_bound(table_.lines, place, {}, place_of);
    const bool is_found = line != table_.lines.end() && place_of(*line) == place;
    return is_found ? line - table_.lines.begin() : LineTable::none;
  }

  void add_branches() {
    const ElfImage& image = file_.image();
    std::uint32_t pc = 0;
    for (const LineTable::Start& start : table_.starts) {
      const Symbol* function =
          start.address < pc ? nullptr : image.function_symbol_at(start.address);
      if (function == nullptr) continue;
      for (pc = std::max(pc, function->address); pc < function->address + function->size;) {
        const std::uint32_t width = image.instruction_width_at(pc);
        if (width != 0 && is_conditional_jump(image, pc, width)) {
          if (const std::size_t line = line_of(pc); line != LineTable::none)
            table_.branches.push_back({pc, line});
        }
        pc += std::max(width, 2U);
      }
    }
  }

  const DebugFile& file_;
  CodeMap& code_;
  bool with_libraries_;
  std::map<std::string, Source> sources_;
  std::map<const void*, Source::Line*> calls_;  // null for a call from a file that is left out
  LineTable table_;
};

}  // namespace

std::span<const LineTable::Start> LineTable::starts_at(std::uint32_t address) const {
  return {std::ranges::lower_bound(starts, address, {}, &Start::address),
          std::ranges::upper_bound(starts, address, {}, &Start::address)};
}

std::size_t LineTable::branch_at(std::uint32_t address) const {
  const auto found = std::ranges::lower_bound(branches, address, {}, &Branch::address);
  return found != branches.end() && found->address == address ? found - branches.begin() : none;
}

LineTable read_line_table(const DebugFile& file, bool with_libraries) {
  return LineTableReader(file, with_libraries).read();
}

}  // namespace framelock::symbols
