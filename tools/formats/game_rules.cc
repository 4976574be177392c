#include "tools/formats/game_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/toml.h"

namespace framelock::formats {
namespace {

GameRules::Rule read_rule(const TomlEntry& entry, const std::filesystem::path& path) {
  return {at_line(path, entry.line, [&] { return Condition::parse(entry.text()); }), entry.line};
}

PixelBox read_box(const TomlEntry& entry) {
  const std::vector<TomlEntry> numbers = entry.elements();
  if (numbers.size() != 4) {
    throw InputError("screen_ignore lists boxes as x, y, width and height: [[0, 0, 64, 8]]");
  }
  const auto number = [&](std::size_t index, const char* name, int min, int max) {
    const TomlEntry named{fmt::format("a box's {}", name), numbers[index].value};
    return static_cast<int>(named.whole_number(min, max));
  };
  const int x = number(0, "x", 0, whole_screen.width - 1);
  const int y = number(1, "y", 0, whole_screen.height - 1);
  return {x, y, number(2, "width", 1, whole_screen.width - x),
          number(3, "height", 1, whole_screen.height - y)};
}

}  // namespace

void GameRules::read_always(const TomlEntry& entry, const std::filesystem::path& path) {
  for (const TomlEntry& each : entry.elements()) always.push_back(read_rule(each, path));
}

void GameRules::read_status(const TomlEntry& table, const std::filesystem::path& path) {
  if (!table.value->is_table()) throw InputError("write [status] on a line of its own");
  for (const TomlEntry& entry : entries_of(*table.value->as_table(), path)) {
    constexpr std::array<std::string_view, 2> names{"won", "dead"};
    at_line(path, entry.line, [&] { index_among(names, entry.key, "status"); });
    (entry.is("won") ? won : dead) = read_rule(entry, path);
  }
}

void GameRules::read_screen_ignore(const TomlEntry& entry, const std::filesystem::path& path) {
  constexpr std::size_t max_boxes = 64;
  const std::vector<TomlEntry> boxes = entry.elements();
  if (boxes.size() > max_boxes)
    throw InputError(fmt::format("screen_ignore has at most {} boxes", max_boxes));
  for (const TomlEntry& box : boxes)
    screen_ignore.push_back(at_line(path, box.line, [&] { return read_box(box); }));
  if (std::ranges::count(compared_pixels(), true) == 0) {
    throw InputError("screen_ignore covers the whole screen, so a picture would check nothing");
  }
}

std::vector<bool> GameRules::compared_pixels() const {
  std::vector<bool> is_compared(std::size_t{whole_screen.width} * whole_screen.height, true);
  for (const PixelBox& box : screen_ignore) {
    for (std::ptrdiff_t row = box.y; row < box.y + box.height; ++row)
      std::fill_n(is_compared.begin() + row * whole_screen.width + box.x, box.width, false);
  }
  return is_compared;
}

}  // namespace framelock::formats
