#include "tools/maps/load_level.h"

#include <cstdio>
#include <mutex>
#include <set>
#include <string>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/formats/kinds.h"
#include "tools/formats/owned_pack.h"
#include "tools/maps/load_map.h"

namespace framelock::maps {
namespace {

void warn_once(const std::string& text) {
  static std::mutex mutex;
  static std::set<std::string> given;
  const std::lock_guard lock(mutex);
  if (given.insert(text).second) std::fprintf(stderr, "warning: %s\n", text.c_str());
}

formats::LevelFile level_in_pack(const std::filesystem::path& path) {
  constexpr std::size_t max_pack_bytes = 2 << 20;
  const std::string bytes = read_file(path, max_pack_bytes);
  try {
    formats::LevelFile level =
        formats::OwnedPack::from_bytes(
            {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()})
            .level();
    level.path = path;
    return level;
  } catch (const InputError& error) {
    throw InputError(path, error.what());
  }
}

}  // namespace

formats::LevelFile load_level(const std::filesystem::path& path) {
  if (formats::pack_files.has(path)) return level_in_pack(path);
  if (!is_map(path)) {
    std::ifstream text = open_file(path);
    return formats::parse_level(text, path);
  }
  formats::LevelFile level = load_map(path);
  for (const std::string& warning : level.warnings) warn_once(warning);
  return level;
}

}  // namespace framelock::maps
