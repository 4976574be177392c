#pragma once

// Small Tiled maps, written as text.

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "tools/maps/convert.h"
#include "tools/maps/load_map.h"

namespace framelock::testing {

inline std::string property(std::string_view name, std::string_view value = "true") {
  return fmt::format("<property name='{}' value='{}'/>", name, value);
}

inline std::string properties(std::string_view inner) {
  return fmt::format("<properties>{}</properties>", inner);
}

// `gid` counts from 1, as the cells of a layer do.
inline std::string tile(int gid, std::string_view type, std::string_view inner = "") {
  return fmt::format("<tile id='{}' type='{}'>{}</tile>", gid - 1, type, inner);
}

inline std::string outlined(std::string_view points) {
  return fmt::format("<objectgroup><object><polygon points='{}'/></object></objectgroup>", points);
}

inline std::string objects(std::string_view inner, std::string_view name = "things") {
  return fmt::format("<objectgroup name='{}'>{}</objectgroup>", name, inner);
}

inline std::string plain_text(const formats::LevelFile& level) {
  return formats::format_level(level.view(), level.starts);
}

inline std::string notes_of(const formats::LevelFile& level) {
  return fmt::format("{}\n", fmt::join(level.notes, "\n"));
}

struct Sketch {
  int width = 1;
  int height = 1;
  int side = 8;
  std::string tiles = {};
  std::string layers = {};
  std::string marks = {};
  std::string tileset_attributes = {};

  Sketch& layer(std::string_view name, std::string_view cells, std::string_view inner = "",
                std::string_view attributes = "") {
    layers += fmt::format(
        "<layer name=\"{}\" width='{}' height='{}' {}>{}<data encoding='csv'>{}</data></layer>",
        name, width, height, attributes, inner, cells);
    return *this;
  }

  std::string text() const {
    return fmt::format(
        "<map width='{0}' height='{1}' tilewidth='{2}' tileheight='{2}' "
        "backgroundcolor='#ff102030'>"
        "<tileset firstgid='1' name='t' tilewidth='{2}' tileheight='{2}' "
        "{3}>{4}</tileset>{5}</map>",
        width, height, side, tileset_attributes, tiles, layers);
  }

  maps::Map map() const {
    return maps::read_map("in/a.tmx", [&](const auto&) { return text(); });
  }

  formats::LevelFile level() const {
    return maps::convert(map(), maps::parse_marks(marks, "marks.toml")).level;
  }
  std::string plain() const { return plain_text(level()); }
  std::string rich() const { return formats::format_level(level()); }
  std::string starts() const { return formats::format_starts(level().starts); }
};

}  // namespace framelock::testing
