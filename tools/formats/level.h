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
#include "sim/tuning.h"

namespace framelock::formats {

inline constexpr int level_version = 1;

// A start is where a player's feet begin, in pixels.
struct Start {
  double x = 0;
  double y = 0;
  std::size_t line = 1;  // where its file says so

  // Throws unless x and y are small enough for the core's units to hold them.
  static Start checked(double x, double y, std::size_t line);
};

using Starts = std::array<std::optional<Start>, sim::max_players>;

// Returns the starts as a replay writes them, such as "24 128 | 40 128".
std::string format_starts(const Starts& starts);

// An object is something that a map's author placed for a core to interpret. Lengths are pixels.
struct LevelObject {
  using Corner = std::array<double, 2>;

  std::string kind;
  Corner top_left{};
  double width = 0;
  double height = 0;
  std::vector<Corner> path = {};
};

inline constexpr std::size_t max_objects_from_tiles = 100'000;  // in one level

// Rounds a length to whole pixels, as cores and packs receive it.
std::int32_t nearest_pixel(double length);

// Locates something in a text level that only the platformer model and cores support.
struct ExtendedFeature {
  std::size_t line = 1;
  std::size_t column = 1;
  std::string text;  // a symbol, or "platform"
};

// Holds a level as its file gives it, before a model is chosen.
struct LevelFile {
  std::filesystem::path path;  // as it was named, so perhaps with `#LEVEL`
  std::int32_t width = 0;      // tiles
  std::int32_t height = 0;
  std::vector<std::uint8_t> cells;  // as the first three models see them
  Starts starts;

  // Cores also see these. The tiles and kinds are those of framelock_core.h.
  std::vector<std::uint8_t> rich_cells = {};  // empty if they are the same as `cells`
  std::vector<LevelObject> objects = {};      // other than the starts
  std::optional<ExtendedFeature> first_extended = {};

  // Only a map has these.
  bool is_map = false;
  std::vector<std::filesystem::path> tilesets = {};  // and all other files that bear on it
  std::vector<std::string> notes = {};               // how it was read
  std::vector<std::string> warnings = {};

  sim::Level view() const { return {cells.data(), width, height}; }
  sim::Level rich_view() const {
    return {(rich_cells.empty() ? cells : rich_cells).data(), width, height};
  }

  // Returns the name for a menu: that of the level within an LDtk project, or else of the file.
  std::string name() const;

  // Throws if it is a text level that only `platformer` or a core can play.
  void check_supported_by(const sim::Model& model) const;

  // Returns the message for a level with no start, which says how to add one.
  std::string why_no_start() const;
};

// A level's path is a file, or `world.ldtk#LEVEL` for one level of a project.
struct LevelPath {
  std::filesystem::path file;
  std::string part;  // empty, or "#LEVEL"

  explicit LevelPath(const std::filesystem::path& path);
};

// Throws if a level of so many tiles is past the limits.
void check_level_size(std::int64_t width, std::int64_t height);

LevelFile parse_level(std::istream& text, const std::filesystem::path& path);

// Returns the `.level` form. A start is marked only if its tile is empty and unmarked, and reads
// back at that tile's bottom centre.
std::string format_level(const sim::Level& level, const Starts& starts);

// Formats all that a core sees. An object is marked only if its tile is empty and unmarked.
std::string format_level(const LevelFile& level);

// Returns whether `format_level` keeps this seat's start exactly.
bool is_marked_exactly(const sim::Level& level, const Starts& starts, std::size_t seat);

}  // namespace framelock::formats
