#include "tools/maps/load_map.h"

#include "tools/base/file.h"
#include "tools/formats/toml.h"
#include "tools/maps/convert.h"
#include "tools/maps/folder.h"
#include "tools/maps/ldtk/ldtk.h"
#include "tools/maps/tiled/tiled.h"

namespace framelock::maps {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_file_bytes = 64 << 20;

std::string read_from_disk(const fs::path& path) { return read_file(path, max_file_bytes); }

Map read_with_project(const fs::path& path) {
  return read_map(path, read_from_disk, tiled::is_map(path) ? find_tiled_project(path) : "");
}

// Notes each place that it looks in, since a file that appears there changes the level.
MarksFile load_marks(Map& map) {
  for (const fs::path& beside : {map.path, map.project}) {
    if (beside.empty()) continue;
    const fs::path path = resolve_path(beside, marks_file_name);
    map.files.push_back(path);
    if (std::error_code ignored; fs::exists(path, ignored)) {
      return parse_marks(read_file(path, formats::max_toml_bytes), path);
    }
  }
  return {};
}

}  // namespace

bool is_map(const fs::path& path) { return tiled::is_map(path) || ldtk::is_map(path); }

Map read_map(const fs::path& path, const FileSource& files, const fs::path& tiled_project) {
  return ldtk::is_map(path) ? ldtk::read_map(path, files)
                            : tiled::read_map(path, files, tiled_project);
}

formats::LevelFile load_map(const fs::path& path) {
  Map map = read_with_project(path);
  const MarksFile marks = load_marks(map);
  Conversion conversion = convert(map, marks);
  check_rules_match(marks, conversion.unmatched_rules, read_from_disk);
  return std::move(conversion.level);
}

Scenery load_scenery(const fs::path& path) {
  Map map = read_with_project(path);
  const MarksFile marks = load_marks(map);
  return scenery_of(map, marks);
}

}  // namespace framelock::maps
