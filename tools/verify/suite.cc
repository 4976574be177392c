#include "tools/verify/suite.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/kinds.h"
#include "tools/verify/setups.h"

namespace framelock::verify {
namespace fs = std::filesystem;

namespace {

// Turns `a/./b/` into `a/b/`. A `..` stays, because it may follow a link.
fs::path without_dots(const fs::path& path) {
  fs::path plain;
  for (const fs::path& part : path) {
    if (part != ".") plain /= part;
  }
  return plain;
}

void search(const fs::path& folder, std::set<fs::path>& replays, std::set<fs::path>& goldens) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const fs::path& path = entry->path();
    if (path.filename().string().starts_with('.')) continue;
    if (std::error_code ignored; entry->is_directory(ignored)) {
      // Links to folders may lead in circles, or into a build's output.
      if (!entry->is_symlink(ignored)) search(path, replays, goldens);
    } else if (formats::replay_files.has(path) || formats::match_files.has(path) ||
               formats::check_files.has(path)) {
      replays.insert(without_dots(path));
    } else if (formats::golden_files.has(path) || formats::screen_golden_files.has(path)) {
      goldens.insert(without_dots(path));
    }
  }
  // Loading it reports why it cannot be read.
  if (error) replays.insert(folder);
}

}  // namespace

fs::path golden_path(const fs::path& replay) {
  return fs::path(replay).replace_extension(formats::golden_files.endings[0]);
}

fs::path screen_golden_path(const fs::path& replay) {
  return fs::path(replay).replace_extension(formats::screen_golden_files.endings[0]);
}

std::vector<fs::path> Suite::tests() const {
  std::vector<fs::path> all(replays.size() + checks.size());
  std::ranges::merge(replays, checks, all.begin());
  return all;
}

Suite list_suite(std::span<const fs::path> paths) {
  std::set<fs::path> replays;
  std::set<fs::path> goldens;
  for (const fs::path& path : paths) {
    if (std::error_code ignored; fs::is_directory(path, ignored)) {
      search(path, replays, goldens);
    } else {
      replays.insert(without_dots(path));
    }
  }
  Suite suite;
  std::erase_if(replays, [&](const fs::path& path) {
    if (formats::check_files.has(path)) suite.checks.push_back(path);
    return formats::check_files.has(path);
  });
  remove_setups(replays, suite.checks);
  for (const fs::path& replay : replays) {
    goldens.erase(golden_path(replay));
    goldens.erase(screen_golden_path(replay));
  }
  suite.replays.assign(replays.begin(), replays.end());
  suite.all_replays = suite.replays;
  suite.orphans.assign(goldens.begin(), goldens.end());
  return suite;
}

Suite find_suite(std::span<const fs::path> paths) {
  Suite suite = list_suite(paths);
  if (suite.replays.empty() && suite.checks.empty())
    throw InputError(paths.front(),
                     "holds no .replay or .match file, set-ups aside, and no .check");
  return suite;
}

Shard Shard::parse(std::string_view text) {
  const auto parts = split(text, '/');
  const auto number = parse_integer(parts.front());
  const auto count = parse_integer(parts.back());
  if (parts.size() != 2 || !number || !count || *count < 1 || *number < 0 || *number > *count) {
    throw InputError(fmt::format("a shard is I/N with I from 1 to N, not {}", quote(text)));
  }
  return {static_cast<std::size_t>(*number == 0 ? *count : *number),
          static_cast<std::size_t>(*count)};
}

Suite Shard::select(const Suite& whole) const {
  Suite part{.all_replays = whole.all_replays};
  std::size_t turn = 0;
  for (const auto list : {&Suite::replays, &Suite::checks}) {
    for (const fs::path& path : whole.*list) {
      if (turn++ % count == number - 1) (part.*list).push_back(path);
    }
  }
  if (number == 1) part.orphans = whole.orphans;
  return part;
}

}  // namespace framelock::verify
