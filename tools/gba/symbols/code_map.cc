#include "tools/gba/symbols/code_map.h"

#include "tools/gba/symbols/names.h"
#include "tools/gba/symbols/sources.h"

namespace framelock::symbols {
namespace {

constexpr int max_nesting = 200;  // damaged DWARF may have no end

// A function may hold a class, such as a lambda's, which holds functions in turn.
void add_defined_functions(const Die& scope, bool is_local, int depth, std::vector<Die>& found) {
  for (const Die& child : depth < max_nesting ? scope.children() : std::vector<Die>()) {
    const int tag = child.tag();
    const bool is_function = tag == DW_TAG_subprogram && !child.has_own(DW_AT_declaration);
    const bool is_class = tag == DW_TAG_structure_type || tag == DW_TAG_class_type;
    if (is_function) found.push_back(child);
    if (is_function || tag == DW_TAG_namespace || tag == DW_TAG_lexical_block ||
        (is_class && is_local))
      add_defined_functions(child, is_local || is_function, depth + 1, found);
  }
}

void add_inlined_calls(const Die& scope, int depth, std::vector<Die>& found) {
  for (const Die& child : depth < max_nesting ? scope.children() : std::vector<Die>()) {
    if (child.tag() == DW_TAG_inlined_subroutine) found.push_back(child);
    if (child.tag() == DW_TAG_lexical_block) add_inlined_calls(child, depth + 1, found);
  }
}

}  // namespace

std::vector<Die> functions_of(const Die& unit) {
  std::vector<Die> functions;
  add_defined_functions(unit, is_rust(unit), 0, functions);
  return functions;
}

CodeMap::CodeMap(Dwarf* dwarf, std::uint32_t main_address) : dwarf_(dwarf) {
  build_folder_ = unit_at(main_address).text(DW_AT_comp_dir);
}

bool CodeMap::is_library(std::string_view file) const {
  return is_library_file(file, build_folder_);
}

Die CodeMap::find(const Ranges& ranges, std::uint32_t pc) {
  const auto found = ranges.upper_bound(pc);
  return found != ranges.end() && found->second.first.contains(pc) ? found->second.second : Die();
}

Die CodeMap::unit_at(std::uint32_t pc) {
  if (!units_) {
    units_.emplace();
    for (const Die& unit : units_of(dwarf_)) {
      for (const CodeRange& range : unit.ranges()) (*units_)[range.high] = {range, unit};
    }
  }
  return find(*units_, pc);
}

const CodeMap::Ranges& CodeMap::bodies_in(const Die& scope) {
  const auto [entry, is_new] = bodies_.try_emplace(scope.id());
  if (!is_new) return entry->second;
  std::vector<Die> bodies;
  if (scope.tag() == DW_TAG_compile_unit) {
    bodies = functions_of(scope);
  } else {
    add_inlined_calls(scope, 0, bodies);
  }
  for (const Die& body : bodies) {
    for (const CodeRange& range : body.ranges()) entry->second.try_emplace(range.high, range, body);
  }
  return entry->second;
}

std::vector<Die> CodeMap::bodies_at(std::uint32_t pc) {
  std::vector<Die> bodies;
  for (Die scope = unit_at(pc); scope && (scope = find(bodies_in(scope), pc));)
    bodies.push_back(scope);
  return bodies;
}

std::vector<SourceLine> CodeMap::lines_at(std::uint32_t pc) {
  const Die unit = unit_at(pc);
  if (!unit) return {};
  std::vector<Die> bodies = bodies_at(pc);
  std::vector<SourceLine> lines{{unit.file_at(pc), unit.line_at(pc)}};
  // LLVM gives no line to an instruction that serves two, which leaves only its function.
  if (lines[0].line == 0 && !bodies.empty()) lines[0] = declaration_of(bodies.back());
  for (; !bodies.empty(); bodies.pop_back()) {
    const Die& body = bodies.back();
    lines.back().function = declaration_of(body).function;
    if (bodies.size() == 1) break;
    lines.push_back({body.call_file(), static_cast<int>(body.number(DW_AT_call_line).value_or(0))});
  }
  for (SourceLine& line : lines) line.is_library = is_library(line.file);
  return lines;
}

const SourceLine& CodeMap::declaration_of(const Die& body) {
  const Die function =
      body.has_own(DW_AT_abstract_origin) ? body.reference(DW_AT_abstract_origin) : body;
  const auto [entry, is_new] = declarations_.try_emplace(function.id());
  if (!is_new) return entry->second;
  const std::string_view linker_name = function.text(DW_AT_linkage_name);
  std::string name = linker_name.empty() ? std::string(function.name()) : plain_name(linker_name);
  // An agb game's main is renamed, within its crate.
  if (name.ends_with("::main") && is_rust(function)) name = "main";
  const std::string file = function.file();
  return entry->second = {file, function.line(), std::move(name), is_library(file)};
}

}  // namespace framelock::symbols
