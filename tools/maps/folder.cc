#include "tools/maps/folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/maps/ldtk/ldtk.h"
#include "tools/maps/scale.h"
#include "tools/maps/tile_usage.h"
#include "tools/maps/tiled/tiled.h"

namespace framelock::maps {
namespace fs = std::filesystem;
namespace {

// Leaves out hidden files.
std::set<fs::path> files_in(const fs::path& folder) {
  std::set<fs::path> files;
  std::error_code ignored;
  for (fs::directory_iterator entry(folder / ".", ignored), end; entry != end;
       entry.increment(ignored)) {
    const fs::path name = entry->path().filename();
    if (!name.string().starts_with('.') && entry->is_regular_file(ignored))
      files.insert(folder / name);
  }
  return files;
}

// A stamp changes when its file is written, or when its folder gains or loses a file.
using Stamp = std::pair<fs::path, fs::file_time_type>;

Stamp stamp_of(const fs::path& path) {
  std::error_code ignored;
  return {path, fs::last_write_time(path, ignored)};
}

// Returns the folder's first project by name, or an empty path. Each replay of a suite asks, and
// the folder may hold them all, so it is listed again only after it has changed.
fs::path project_in(const fs::path& folder) {
  static std::mutex mutex;
  static std::map<fs::path, std::pair<Stamp, fs::path>> known;
  const Stamp now = stamp_of(fs::absolute(folder / "."));
  const std::lock_guard lock(mutex);
  auto& [stamp, project] = known[folder];
  if (std::exchange(stamp, now) == now) return project;
  const std::set<fs::path> files = files_in(folder);
  const auto found = std::ranges::find_if(
      files, [](const fs::path& file) { return has_ending(file, ".tiled-project"); });
  project = found != files.end() ? *found : fs::path();
  return project;
}

// Each replay of a suite loads its map, and must not read the whole folder again. So a rule's match
// is remembered for as long as the map that has it stays as it is.
class KnownMatches {
 public:
  bool has(const MarksFile& marks, const Rule& rule) {
    const std::lock_guard lock(mutex_);
    const auto known = maps_.find({fs::absolute(marks.path), rule.text});
    return known != maps_.end() && known->second == stamp_of(known->second.first);
  }

  void add(const MarksFile& marks, const Rule& rule, const fs::path& map) {
    const std::lock_guard lock(mutex_);
    maps_[{fs::absolute(marks.path), rule.text}] = stamp_of(map);
  }

 private:
  std::mutex mutex_;
  std::map<std::pair<fs::path, std::string>, Stamp> maps_;
};

// What cannot be read is passed over, as not every .json file is a map.
void for_each_map_in(const fs::path& file, const FileSource& files,
                     const std::function<void(const Map&)>& visit) {
  try {
    if (ldtk::is_map(file)) ldtk::for_each_level(file, files, visit);
    if (tiled::is_map(file)) visit(tiled::read_map(file, files, find_tiled_project(file)));
  } catch (const InputError&) {
    return;
  }
}

}  // namespace

fs::path find_tiled_project(const fs::path& map) {
  std::error_code ignored;
  fs::path folder = map.parent_path();
  for (fs::path whole = fs::absolute(map).lexically_normal(); whole.has_relative_path();) {
    whole = whole.parent_path();
    if (fs::path project = project_in(folder); !project.empty()) return project;
    if (fs::exists(whole / ".git", ignored)) break;
    folder = (folder / "..").lexically_normal();
  }
  return {};
}

void check_rules_match(const MarksFile& marks, std::span<const Rule* const> rules,
                       const FileSource& files) {
  static KnownMatches known;
  std::vector<const Rule*> unmatched(rules.begin(), rules.end());
  std::erase_if(unmatched, [&](const Rule* rule) { return known.has(marks, *rule); });
  if (unmatched.empty()) return;

  // A build's sandbox has only links to the files that one test names.
  std::error_code ignored;
  std::set<fs::path> neighbours = files_in(marks.path.parent_path());
  if (fs::is_symlink(marks.path, ignored))
    neighbours.merge(files_in(fs::canonical(marks.path, ignored).parent_path()));
  for (const fs::path& file : neighbours) {
    for_each_map_in(file, files, [&](const Map& map) {
      // This throws for a map that is too large to look through.
      [[maybe_unused]] const Scale scale(map, marks);
      const std::vector<const Rule*> still = TileUsage(map, marks).unmatched_rules();
      std::erase_if(unmatched, [&](const Rule* rule) {
        if (std::ranges::count(still, rule) > 0) return false;
        known.add(marks, *rule, file);
        return true;
      });
    });
    if (unmatched.empty()) return;
  }
  const Rule& rule = *unmatched.front();
  throw InputError(marks.path, rule.line,
                   fmt::format("{} matches no map in this folder, so it marks nothing as {}; if "
                               "that was renamed, correct the rule, or else remove it",
                               quote(rule.text), name_of(rule.mark)));
}

}  // namespace framelock::maps
