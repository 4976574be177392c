#include "tools/gba/symbols/line_table.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "tools/gba/symbols/debug_file.h"
#include "tools/gba/symbols/jumps.h"

namespace framelock::symbols {
namespace {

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

using Row = LineRows::Row;
using Rows = std::span<const Row>;

template <class SomeRow>
std::span<SomeRow> rows_at(std::span<SomeRow> rows, std::uint32_t address) {
  return {std::ranges::lower_bound(rows, address, {}, &Row::address),
          std::ranges::upper_bound(rows, address, {}, &Row::address)};
}

// Returns the rows up to the next jump. A statement's code lies near it, so a long block is cut.
Rows block_from(Rows rows, const Jumps& jumps) {
  constexpr std::uint32_t most_bytes = 128;
  const std::uint32_t start = rows.front().address;
  const std::uint32_t last = std::min(jumps.end_of_block(start), start + most_bytes);
  return {rows.begin(), std::ranges::upper_bound(rows, last, {}, &Row::address)};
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
      const Jumps jumps(file_.image(), unit.ranges());
      add_statements(unit, jumps);
      for (const std::uint32_t address : jumps.conditional()) branches_.insert(address);
    }
    for (auto& [path, source] : sources_) {
      std::erase_if(source.lines, [](const auto& line) { return !line.second.is_known; });
      if (!source.lines.empty()) add_source(path, source);
    }
    std::ranges::sort(table_.starts);
    for (const std::uint32_t address : branches_) {
      const std::size_t line =
          file_.image().is_overlaid(address) ? LineTable::none : line_of(address);
      if (line != LineTable::none) table_.branches.push_back({address, line});
    }
    return std::move(table_);
  }

 private:
  struct Source {
    struct Line {
      std::set<std::uint32_t> addresses;
      std::set<int> columns;
      bool is_known = false;  // some address tells both when it runs and when it does not
    };

    std::map<int, Line> lines;
    std::map<int, std::string> functions;  // by the lines that name them
  };

  bool is_wanted(const std::string& path) const {
    // GCC names files such as <built-in> and <artificial>.
    return !path.ends_with('>') && (with_libraries_ || !code_.is_library(path));
  }

  void add_functions(const Die& unit) {
    for (const Die& function : functions_of(unit)) {
      if (!is_written_as_function(function)) continue;
      const SourceLine& named = code_.declaration_of(function);
      if (is_wanted(named.file))
        sources_[named.file].functions.try_emplace(named.line, without_arguments(named.function));
    }
  }

  void add_statements(const Die& unit, const Jumps& jumps) {
    // Only GCC gives a statement to a line whose code is all in inlined calls.
    const bool needs_calls = !is_by_gcc(unit);
    LineRows table = unit.line_rows();
    if (is_by_gcc(unit)) move_entries_to_names(unit, table);
    std::vector<Source*> sources;  // null for a file that is left out
    sources.reserve(table.files.size());
    for (const std::filesystem::path& path : table.files)
      sources.push_back(is_wanted(path.string()) ? &sources_[path.string()] : nullptr);
    for (Rows rest = table.rows; !rest.empty();) {
      const std::uint32_t address = rest.front().address;
      const Rows here = rows_at(rest, address);
      const bool is_live =
          code_.unit_at(address).id() == unit.id() && !file_.image().is_overlaid(address);
      if (is_live && std::ranges::any_of(here, [&](const Row& row) { return sources[row.file]; }))
        add_statements_at(block_from(rest, jumps), sources, jumps);
      if (is_live && needs_calls && std::ranges::any_of(here, &Row::is_statement))
        add_calls_around(address);
      rest = rest.subspan(here.size());
    }
  }

  // A function's entry has the line of its brace, but an inlined copy has that of its name.
  static void move_entries_to_names(const Die& unit, LineRows& table) {
    for (const Die& function : functions_of(unit)) {
      const std::vector<CodeRange> code = function.ranges();
      if (code.empty() || !is_written_as_function(function)) continue;
      const std::span rows = rows_at(std::span(table.rows), code[0].low);
      const auto brace = std::ranges::find_if(rows, [&](const Row& row) {
        return row.line >= function.line() && table.files[row.file] == function.file();
      });
      if (brace != rows.end()) brace->line = function.line();
    }
  }

  // Adds the statements at the first address of a block. An optimised one may have no instruction,
  // as `break` often has not. If a label follows it, it shares its address with the code that
  // others jump to. So at a label, those before the first that has code in the block are in doubt.
  void add_statements_at(Rows block, std::span<Source* const> sources, const Jumps& jumps) {
    const std::uint32_t address = block.front().address;
    const Symbol* function = file_.image().function_symbol_at(address);
    const bool is_entry = function != nullptr && function->address == address;
    const bool is_arm = file_.image().instruction_width_at(address) == 4;
    bool is_in_doubt = is_entry || jumps.is_target(address);
    for (const Row& row : rows_at(block, address)) {
      const auto code = is_in_doubt || is_arm ? code_of(row, block) : std::vector<std::uint32_t>();
      is_in_doubt = is_in_doubt && code.empty();
      if (!row.is_statement || row.line == 0 || sources[row.file] == nullptr) continue;
      Source::Line& line = sources[row.file]->lines[row.line];
      line.columns.insert(row.column);
      line.is_known = line.is_known || !is_in_doubt;
      // The body of a short `if` may start at the test, and then be skipped.
      const auto may_be_skipped = [&](std::uint32_t pc) { return jumps.may_be_skipped(pc); };
      if (!code.empty() && std::ranges::all_of(code, may_be_skipped)) {
        line.addresses.insert(code.begin(), code.end());
      } else if (!is_in_doubt) {
        line.addresses.insert(address);
      } else if (const auto before = jumps.straight_before(address); before && !is_entry) {
        line.addresses.insert(*before);
      }
    }
  }

  // Returns where the line's code lies in the block. That may also be the code of a function which
  // it names, or which it calls inline.
  std::vector<std::uint32_t> code_of(const Row& statement, Rows block) const {
    const auto is_its_body = [&](const Die& body) {
      return body.line() == statement.line || body.number(DW_AT_call_line) == statement.line;
    };
    std::vector<std::uint32_t> code;
    for (const Row& row : block) {
      if (&row != &block.back() && (&row + 1)->address == row.address) continue;
      if ((row.file == statement.file && row.line == statement.line) ||
          std::ranges::any_of(code_.bodies_at(row.address), is_its_body))
        code.push_back(row.address);
    }
    return code;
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
      if (call->second == nullptr) continue;
      call->second->addresses.insert(address);
      call->second->is_known = true;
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
    const int number = unit.line_at(pc);
    const std::size_t line = table_.line_up_to(unit.file_at(pc), number);
    return line != LineTable::none && table_.lines[line].number == number ? line : LineTable::none;
  }

  const DebugFile& file_;
  CodeMap& code_;
  bool with_libraries_;
  std::map<std::string, Source> sources_;
  std::map<const void*, Source::Line*> calls_;  // null for a call from a file that is left out
  std::set<std::uint32_t> branches_;
  LineTable table_;
};

}  // namespace

SourceLine LineTable::place_of(std::size_t line) const {
  const auto& [file, number, column, function] = lines[line];
  return {files[file], number, function == none ? "" : functions[function].name};
}

std::size_t LineTable::line_up_to(std::string_view file, int number) const {
  const auto key_of = [&](const Line& line) {
    return std::pair(std::string_view(files[line.file]), line.number);
  };
  const auto after = std::ranges::upper_bound(lines, std::pair(file, number), {}, key_of);
  return after != lines.begin() && files[after[-1].file] == file ? after - 1 - lines.begin() : none;
}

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
