#include "tools/observe/source_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/gba/symbols/sources.h"

namespace framelock::observe {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_source_bytes = 4 << 20;

bool is_source(const fs::path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing);
}

fs::path project_of(const fs::path& game_file) {
  std::error_code ignored;
  const fs::path home = real_path(fs::absolute(game_file, ignored).parent_path());
  for (fs::path folder = home; folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder / ".git", ignored)) return folder;
  }
  const fs::path working = real_path(fs::current_path(ignored));
  return working.has_relative_path() && is_within(home, working) ? working : home;
}

bool have_same_text(const fs::path& a, const fs::path& b) try {
  return read_file(a, max_source_bytes) == read_file(b, max_source_bytes);
} catch (const InputError&) {
  return false;
}

std::string with_tabs_expanded(std::string_view line) {
  constexpr std::size_t tab_width = 4;
  std::string text;
  for (const char c : line) {
    if (c == '\t') {
      text.append(tab_width - text.size() % tab_width, ' ');
    } else {
      text += c;
    }
  }
  return text;
}

std::vector<std::string> lines_of(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.push_back(with_tabs_expanded(text.substr(0, end)));
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
  }
  return lines;
}

}  // namespace

SourceTree::SourceTree(const fs::path& game_file, fs::path elf, std::string build_folder)
    : project_(project_of(game_file)),
      elf_(std::move(elf)),
      build_folder_(std::move(build_folder)) {}

// A build that hides its folder, as with -fdebug-prefix-map, leaves relative paths.
fs::path SourceTree::as_built(const std::string& file) const {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(elf_.parent_path() / file, ignored), ignored);
}

// A project that was built elsewhere has the file under the longest end of its path.
fs::path SourceTree::locate(const std::string& file) const {
  fs::path built = as_built(file);
  const bool is_there = is_source(built);
  if ((is_there && is_within(built, project_)) || symbols::is_library_file(file, build_folder_))
    return built;
  const std::string_view path = file;
  for (std::size_t start = 0; start < path.size();) {
    start = std::min(path.find_first_not_of('/', start), path.size());
    const fs::path moved = project_ / path.substr(start);
    if (is_source(moved) && (!is_there || have_same_text(built, moved))) return real_path(moved);
    start = path.find('/', start);
  }
  return built;
}

std::string SourceTree::path_of(const std::string& file) const {
  const fs::path path = locate(file);
  std::error_code ignored;
  if (is_within(path, project_)) return fs::proximate(path, ignored).string();
  return is_source(path) ? path.string() : file;
}

std::string SourceTree::describe(const symbols::SourceLine& place) const {
  if (place.line == 0) return place.function;
  return fmt::format("{}:{} in {}", path_of(place.file), place.line, place.function);
}

SourceTree::Text SourceTree::read(const std::string& file) const {
  const fs::path path = locate(file);
  if (!is_source(path)) return {{}, "it is not where it was built, nor in the project"};
  // A copy of a whole project gives its files their times in any order.
  const auto slack = std::chrono::seconds(path == as_built(file) ? 0 : 5);
  std::error_code ignored;
  if (fs::last_write_time(path, ignored) > fs::last_write_time(elf_, ignored) + slack)
    return {{}, "it has changed since the build"};
  try {
    return {lines_of(read_file(path, max_source_bytes))};
  } catch (const InputError& error) {
    return {{}, error.root().reason};
  }
}

SourceTree::Text SourceTree::read_for_report(const std::string& file) const {
  const fs::path path = locate(file);
  if (is_source(path) && !is_within(path, project_)) return {{}, "it lies outside the project"};
  return read(file);
}

}  // namespace framelock::observe
