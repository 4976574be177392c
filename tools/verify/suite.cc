#include "tools/verify/suite.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/game_file.h"
#include "tools/formats/kinds.h"
#include "tools/formats/replay_text.h"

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
    } else if (formats::golden_files.has(path)) {
      goldens.insert(without_dots(path));
    }
  }
  // Loading it reports why it cannot be read.
  if (error) replays.insert(folder);
}

// Whatever is wrong with a file is reported when it is played.
std::optional<formats::ReplayHead> head_if_readable(const fs::path& replay) {
  std::error_code ignored;
  if (formats::match_files.has(replay) || !fs::is_regular_file(replay, ignored)) return {};
  try {
    std::ifstream text = open_file(replay);
    return formats::parse_replay_head(text, replay);
  } catch (const InputError&) {
    return {};
  }
}

void add_tomls_above(const fs::path& file, std::set<fs::path>& tomls) {
  std::error_code ignored;
  for (fs::path folder = fs::absolute(file).lexically_normal(); folder.has_relative_path();) {
    folder = folder.parent_path();
    for (fs::directory_iterator entry(folder, ignored), end; entry != end;
         entry.increment(ignored)) {
      if (formats::toml_files.has(entry->path()) && entry->is_regular_file(ignored)) {
        tomls.insert(entry->path());
      }
    }
    if (fs::exists(folder / ".git", ignored)) return;
  }
}

// A game's set-up ends in .replay too, but is no test. This removes the set-ups of the game files
// that the replays name, and of the game files in the folders above a replay that names nothing.
void remove_setups(std::set<fs::path>& replays) {
  std::vector<fs::path> candidates;  // a set-up names nothing, or a game if it was recorded
  std::set<fs::path> tomls;
  for (const fs::path& replay : replays) {
    const auto head = head_if_readable(replay);
    if (!head) continue;
    const bool names_game = !head->game.text.empty();
    const bool names_nothing = head->game.line + head->level.line + head->tuning.line == 0;
    if (names_game) tomls.insert(resolve_path(replay, head->game.text));
    if (names_nothing) add_tomls_above(replay, tomls);
    if (names_game || names_nothing) candidates.push_back(replay);
  }

  std::set<fs::path> setups;
  for (const fs::path& toml : tomls) {
    try {
      const formats::GameFile game = formats::load_game_file(toml);
      if (game.setup.is_given()) setups.insert(real_path(game.setup.path));
    } catch (const InputError&) {
      continue;  // it is a tuning, or another program's
    }
  }
  if (setups.empty()) return;
  for (const fs::path& replay : candidates) {
    if (setups.contains(real_path(replay))) replays.erase(replay);
  }
}

}  // namespace

fs::path golden_path(const fs::path& replay) {
  return fs::path(replay).replace_extension(formats::golden_files.endings[0]);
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
  remove_setups(replays);
  for (const fs::path& replay : replays) goldens.erase(golden_path(replay));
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
