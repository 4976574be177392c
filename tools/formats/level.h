#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "sim/level.h"
#include "sim/pad.h"

namespace framelock::formats {

inline constexpr int level_version = 1;

// Where a player's feet start, in pixels.
struct Start {
  double x = 0;
  double y = 0;
  std::size_t line = 1;  // where its file says so

  // Throws unless both are near enough to a level for the core's units to hold them.
  static Start checked(double x, double y, std::size_t line);
};

using Starts = std::array<std::optional<Start>, sim::max_players>;

// As in a replay: "24 128 | 40 128".
std::string format_starts(const Starts& starts);

// Something that a map's author placed, for a core to make sense of. Lengths are pixels.
struct LevelObject {
  using Corner = std::array<double, 2>;

  std::string kind;
  Corner top_left{};
  double width = 0;
  double height = 0;
  std::vector<Corner> path = {};
};

// A level as its file gives it, before a model is chosen.
struct LevelFile {
  std::filesystem::path path;
  std::int32_t width = 0;  // tiles
  std::int32_t height = 0;
  std::vector<std::uint8_t> cells;
  Starts starts;
  std::vector<LevelObject> objects = {};             // other than the starts
  std::vector<std::filesystem::path> tilesets = {};  // other files that it was read from

  sim::Level view() const { return {cells.data(), width, height}; }
};

// Throws if a level of so many tiles is past the limits.
void check_level_size(std::int64_t width, std::int64_t height);

LevelFile parse_level(std::istream& text, const std::filesystem::path& path);

// The `.level` form. A start is marked only if its tile is empty and unmarked, and reads back at
// that tile's bottom centre.
std::string format_level(const sim::Level& level, const Starts& starts);

// Whether `format_level` keeps this seat's start exactly.
bool is_marked_exactly(const sim::Level& level, const Starts& starts, std::size_t seat);

}  // namespace framelock::formats
