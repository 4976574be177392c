#include "tools/inspect/describe.h"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "tools/base/text.h"
#include "tools/formats/buttons.h"

namespace framelock::inspect {
namespace {

using Line = std::vector<std::string>;

std::string as_table(const std::vector<Line>& lines) {
  constexpr std::size_t widest_column = 56;
  std::string table;
  for (const std::string& line : align_columns(lines, widest_column))
    table += printable(line) + "\n";
  return table;
}

std::string declaration_of(const symbols::ListedVariable& variable) {
  if (variable.file.empty()) return "";
  return fmt::format("{}:{}", std::filesystem::path(variable.file).filename().string(),
                     variable.line);
}

}  // namespace

std::string describe(std::span<const symbols::ListedVariable> variables) {
  std::vector<Line> lines{{"PATH", "TYPE", "DECLARED"}};
  for (const symbols::ListedVariable& each : variables) {
    lines.push_back({each.path, each.type, declaration_of(each)});
  }
  return as_table(lines);
}

std::string describe(std::span<const Moved> moved) {
  std::vector<Line> lines{{"PATH", "TYPE", "MOVED BY", "FROM", "TO", "CHANGES"}};
  for (const Moved& each : moved) {
    lines.push_back({each.variable->path, each.variable->type,
                     each.by == sim::Pad{} ? "several" : formats::format_buttons(each.by),
                     fmt::format("{:.10g}", std::round(each.lowest * 1e4) / 1e4),
                     fmt::format("{:.10g}", std::round(each.highest * 1e4) / 1e4),
                     std::to_string(each.changes - 1)});
  }
  return as_table(lines);
}

}  // namespace framelock::inspect
