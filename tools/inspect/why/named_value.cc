#include "tools/inspect/why/named_value.h"

#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/machines/interfaces.h"
#include "tools/machines/rom/watched.h"

namespace framelock::inspect {
namespace {

bool is_named(std::string_view column, std::string_view name) {
  if (!equal_ignoring_case(column.substr(0, name.size()), name)) return false;
  return column.size() == name.size() || column[name.size()] == '.' || column[name.size()] == '[';
}

void add_parts(const std::string& name, std::span<const symbols::Part> parts,
               std::vector<NamedValue>& values) {
  for (const symbols::Part& part : parts)
    values.push_back({name + part.suffix, part.watch, machines::shown_column(part.watch.format())});
}

void add_column(const observe::Build& build, const formats::Column& column,
                std::vector<NamedValue>& values) {
  const auto parts = build.game()->as<machines::DebugInfo>()->parts_of(column.name);
  if (parts.size() != 1) return add_parts(column.name, parts, values);
  values.push_back({column.name, parts[0].watch, column});
}

void add_variable(const observe::Build& build, const formats::Columns& columns,
                  const std::string& path, std::vector<NamedValue>& values) {
  symbols::Parts found;
  try {
    found = build.symbols().parts({path}, formats::max_game_columns);
  } catch (const InputError& error) {
    if (columns.find(path)) {
      throw InputError(fmt::format(
          "{} is in no memory, so no line writes it; name what it follows from", quote(path)));
    }
    throw InputError(fmt::format("{} is no column, and {}", quote(path), error.what()));
  }
  if (found.is_cut_short) {
    throw InputError(fmt::format("{} holds more than {} values; pick a range such as [0..7]",
                                 quote(path), formats::max_game_columns));
  }
  if (found.parts.empty())
    throw InputError(found.obstacles.empty() ? quote(path) + " holds no value"
                                             : found.obstacles[0].why);
  add_parts(path, found.parts, values);
}

}  // namespace

std::vector<NamedValue> find_values(const observe::Build& build, const formats::Columns& columns,
                                    std::span<const std::string> names) {
  std::vector<NamedValue> values;
  if (names.empty()) {
    for (const formats::Column& column : columns.traced()) add_column(build, column, values);
  }
  for (const std::string& name : names) {
    const std::size_t before = values.size();
    for (const formats::Column& column : columns.traced()) {
      if (is_named(column.name, name)) add_column(build, column, values);
    }
    if (values.size() == before) add_variable(build, columns, name, values);
  }
  return values;
}

std::vector<const symbols::Watch*> watches_of(std::span<const NamedValue> values) {
  std::vector<const symbols::Watch*> watches;
  watches.reserve(values.size());
  for (const NamedValue& value : values) watches.push_back(&value.watch);
  return watches;
}

}  // namespace framelock::inspect
