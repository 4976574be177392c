// The names by which a map marks its tiles and starts.

#include <array>
#include <string>
#include <utility>

#include "tools/formats/text.h"
#include "tools/formats/tiled/map.h"

namespace framelock::formats::tiled {
namespace {

// "One-Way", "one_way" and "oneway" are one name.
std::string plain(std::string_view name) {
  std::string letters = lowered(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_' || is_blank(c); });
  return letters;
}

int start_number_of(std::string_view name) {
  std::string letters = plain(name);
  int number = 0;
  if (!letters.empty() && letters.back() >= '1' && letters.back() <= '4') {
    number = letters.back() - '0';
    letters.pop_back();
  }
  return letters == "player" || letters == "playerstart" ? number : -1;
}

}  // namespace

sim::Tile mark_named(std::string_view name) {
  using sim::Tile;
  constexpr std::array<std::pair<std::string_view, Tile>, 8> marks{{{"solid", Tile::solid},
                                                                    {"collision", Tile::solid},
                                                                    {"hazard", Tile::hazard},
                                                                    {"kill", Tile::hazard},
                                                                    {"goal", Tile::goal},
                                                                    {"win", Tile::goal},
                                                                    {"oneway", Tile::one_way},
                                                                    {"pen", Tile::pen}}};
  const std::string letters = plain(name);
  for (const auto& [mark, tile] : marks) {
    if (mark == letters) return tile;
  }
  return Tile::empty;
}

bool is_true(std::string_view value) {
  return equal_ignoring_case(trim(value), "true") || value == "1";
}

int start_number(const Object& object) {
  return std::max(start_number_of(object.name), start_number_of(object.type));
}

}  // namespace framelock::formats::tiled
