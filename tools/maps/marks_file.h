#pragma once

// marks.toml, which says how to read the maps in its folder.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/level.h"
#include "tools/maps/names.h"

namespace framelock::maps {

inline constexpr std::string_view marks_file_name = "marks.toml";
inline constexpr int marks_version = 1;

// One rule of marks.toml, such as `solid = "layer Floor"`.
struct Rule {
  // `anything` is a name, a class or a layer.
  enum class By { layer, tiles, class_name, property, value, name, anything };

  Mark mark = Mark::empty;
  By by = By::layer;
  std::string name;        // as `plain_name` gives it
  std::int64_t first = 0;  // of the tiles
  std::int64_t last = 0;
  std::string text;  // as it was written
  std::size_t line = 1;
};

struct MarksFile {
  std::filesystem::path path;
  std::vector<Rule> rules = {};
  std::optional<formats::Start> start = {};  // in the level's pixels
  std::optional<int> tile = {};              // pixels
};

MarksFile parse_marks(std::string_view text, const std::filesystem::path& path);

}  // namespace framelock::maps
