#include "tools/inspect/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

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

bool mentions(std::string_view path, std::initializer_list<std::string_view> words) {
  const std::string text = lowered(path);
  return std::ranges::any_of(words, [&](auto word) { return text.find(word) != text.npos; });
}

// Accepts pos.x, pos._x, player_x and playerX, but not index.
bool ends_in_axis(std::string_view path, char axis) {
  if (path.ends_with('_')) path.remove_suffix(1);
  if (path.empty() || to_lower(path.back()) != axis) return false;
  return path.size() == 1 || path.back() != axis ||
         std::string_view("._>:").find(path[path.size() - 2]) != path.npos;
}

const Moved* likeliest(std::span<const Moved> moved, char axis, const Moved* beside) {
  const auto likeness = [&](const Moved& each) {
    const std::string_view path = each.variable->path;
    const std::string_view other = beside != nullptr ? beside->variable->path : std::string_view();
    const bool is_sibling =
        other.size() == path.size() && std::ranges::mismatch(path, other).in1 >= path.end() - 2;
    return std::tuple(ends_in_axis(path, axis), is_sibling,
                      !mentions(path, {"vel", "spd", "speed", "cam", "rem", "old", "prev", "last"}),
                      mentions(path, {"player", "hero"}), !each.variable->is_library,
                      -std::ranges::count(path, '>'), mentions(path, {"pos"}), -std::ssize(path));
  };
  const auto best = std::ranges::max_element(moved, {}, likeness);
  return best != moved.end() && ends_in_axis(best->variable->path, axis) ? &*best : nullptr;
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

std::string guess_position(std::span<const Moved> moved) {
  const Moved* x = likeliest(moved, 'x', nullptr);
  const Moved* y = likeliest(moved, 'y', x);
  std::string lines;
  if (x != nullptr) lines += fmt::format("x = \"{}\"\n", printable(x->variable->path));
  if (y != nullptr) lines += fmt::format("y = \"{}\"\n", printable(y->variable->path));
  return lines;
}

}  // namespace framelock::inspect
