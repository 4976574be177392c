#include "tools/formats/load_level.h"

#include <cstdio>
#include <mutex>
#include <set>
#include <string>

#include "tools/formats/file.h"
#include "tools/formats/maps/load_map.h"

namespace framelock::formats {
namespace {

void warn_once(const std::string& text) {
  static std::mutex mutex;
  static std::set<std::string> given;
  const std::lock_guard lock(mutex);
  if (given.insert(text).second) std::fprintf(stderr, "warning: %s\n", text.c_str());
}

}  // namespace

LevelFile load_level(const std::filesystem::path& path) {
  if (!maps::is_map(path)) {
    std::ifstream text = open_file(path);
    return parse_level(text, path);
  }
  LevelFile level = maps::load_map(path);
  for (const std::string& warning : level.warnings) warn_once(warning);
  return level;
}

}  // namespace framelock::formats
