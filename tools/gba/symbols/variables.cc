#include "tools/gba/symbols/variables.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/gba/symbols/names.h"
#include "tools/gba/symbols/place.h"
#include "tools/gba/symbols/target.h"

namespace framelock::symbols {
namespace {

std::string unit_file(const Variable& variable) { return variable.die.declaration().unit().file(); }

bool ends_with_folders(std::string_view file, std::string_view typed) {
  return file == typed || file.ends_with("/" + std::string(typed));
}

// A header's static has a copy in each file that includes it, so that file also selects.
bool fits_qualifier(const Variable& variable, std::string_view qualifier) {
  return ends_with_folders(variable.file, qualifier) ||
         ends_with_folders(fmt::format("{}:{}", variable.file, variable.line), qualifier) ||
         ends_with_folders(unit_file(variable), qualifier);
}

std::string shortest_qualifier(const Variable& variable, const std::vector<Variable>& namesakes) {
  std::string at_line = fmt::format("{}:{}", variable.file, variable.line);
  for (const bool is_whole : {false, true}) {
    for (const std::string& place : {variable.file, at_line, unit_file(variable)}) {
      std::string qualifier = is_whole ? place : place.substr(place.rfind('/') + 1);
      const auto fits = [&](const Variable& namesake) {
        return fits_qualifier(namesake, qualifier);
      };
      if (std::ranges::count_if(namesakes, fits) == 1) return qualifier;
    }
  }
  return at_line;
}

bool is_same_variable(const Variable& a, const Variable& b) {
  if (a.address && b.address) return a.address == b.address;
  if (a.die.flag(DW_AT_external) && b.die.flag(DW_AT_external) && !a.is_in_function) return true;
  return a.line == b.line && a.file == b.file;
}

// Looks up the address of a variable that is defined in assembly, or in a file built without -g.
std::optional<std::uint32_t> external_address(const Variable& variable, const ElfImage& image) {
  if (!variable.die.flag(DW_AT_external)) return std::nullopt;
  const std::string_view mangled = variable.die.text(DW_AT_linkage_name);
  const std::string_view name = mangled.empty() ? variable.name : mangled;
  const auto symbols = image.symbols();
  const auto found = std::ranges::find(symbols, name, &Symbol::linker_name);
  if (found == symbols.end() || !is_mapped(found->address, 1)) return std::nullopt;
  return found->address;
}

void merge_variable(std::vector<Variable>& namesakes, Variable variable) {
  const auto same = std::ranges::find_if(
      namesakes, [&](const Variable& namesake) { return is_same_variable(namesake, variable); });
  if (same == namesakes.end()) {
    namesakes.push_back(std::move(variable));
  } else if (variable.address && !same->address) {
    *same = std::move(variable);
  } else if (!variable.instances.empty()) {
    if (same->instances.empty()) same->die = variable.die;
    same->instances.push_back(variable.instances.front());
  }
}

Variable describe_variable(const DebugIndex& index, const Instance& instance) {
  const Die& die = instance.die;
  Variable variable{index.qualified_name(die), "", die.file(), die.line(), die};
  variable.is_in_function = index.scope_of(die).tag() == DW_TAG_subprogram;
  if (const auto address = static_address(die)) {
    if (is_mapped(*address, 1)) variable.address = address;
  } else if (instance.block) {
    variable.instances.push_back(instance);
  }
  return variable;
}

[[noreturn]] void refuse_unknown(const DebugIndex& index, const ElfImage& image,
                                 const std::string& typed) {
  const std::string subject = "has no variable " + quote(typed);
  for (const Symbol& symbol : image.symbols_named(typed)) {
    if (symbol.is_function) continue;
    throw InputError(fmt::format(
        "{} in its DWARF, only a symbol; compile its file with -g, or write {{ symbol = "
        "\"{}\", type = \"s32\" }} with its type",
        subject, typed));
  }
  std::set<std::string> names;
  for (const auto& [name, instances] : index.variables()) {
    for (const Instance& instance : instances) {
      if (instance.die.has_own(DW_AT_location)) names.insert(index.qualified_name(instance.die));
    }
  }
  const std::vector<std::string> listed(names.begin(), names.end());
  throw InputError(
      fmt::format("{}; {}", subject, nearest_name(typed, listed, "framelock watches lists them")));
}

}  // namespace

std::string Variable::path() const {
  return qualifier.empty() ? name : fmt::format("'{}'::{}", qualifier, name);
}

std::vector<Variable> group_variables(const DebugIndex& index, const ElfImage& image,
                                      const std::vector<Instance>& instances) {
  std::map<std::string, std::vector<Variable>> by_name;
  for (const Instance& instance : instances) {
    // An `extern` within a function is not that function's variable.
    if (instance.block && instance.die.has_own(DW_AT_declaration)) continue;
    Variable variable = describe_variable(index, instance);
    std::vector<Variable>& namesakes = by_name[variable.name];
    merge_variable(namesakes, std::move(variable));
  }
  std::vector<Variable> variables;
  for (auto& [name, namesakes] : by_name) {
    for (Variable& namesake : namesakes) {
      if (!namesake.address) namesake.address = external_address(namesake, image);
      if (namesakes.size() > 1) namesake.qualifier = shortest_qualifier(namesake, namesakes);
    }
    variables.insert(variables.end(), namesakes.begin(), namesakes.end());
  }
  return variables;
}

Variable find_variable(const DebugIndex& index, const ElfImage& image, const Path& path) {
  const std::string& typed = path.variable;
  const auto entry = index.variables().find(last_scopes(typed, 1));
  if (entry == index.variables().end()) refuse_unknown(index, image, typed);
  std::vector<Variable> found = group_variables(index, image, entry->second);
  std::erase_if(found, [&](const Variable& one) {
    return !ends_with_scopes(one.name, typed) || (one.is_in_function && typed == entry->first);
  });
  if (found.empty()) refuse_unknown(index, image, typed);
  if (std::ranges::count(found, typed, &Variable::name) > 0) {
    std::erase_if(found, [&](const Variable& one) { return one.name != typed; });
  }
  std::vector<std::string> choices;
  choices.reserve(found.size());
  for (const Variable& one : found) choices.push_back(one.path());
  if (!path.file.empty()) {
    std::erase_if(found, [&](const Variable& one) { return !fits_qualifier(one, path.file); });
  }
  if (found.size() == 1) return found.front();
  constexpr std::size_t most_shown = 12;
  choices.resize(std::min(choices.size(), most_shown));
  throw InputError(fmt::format("{} {}; write one of {}", quote(typed),
                               found.empty() ? "is not declared in " + path.file : "is ambiguous",
                               fmt::join(choices, ", ")));
}

}  // namespace framelock::symbols
