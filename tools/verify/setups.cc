#include "tools/verify/setups.h"

#include <vector>

#include "tools/base/error.h"
#include "tools/formats/game_file.h"
#include "tools/formats/kinds.h"
#include "tools/formats/replay_text.h"

namespace framelock::verify {
namespace fs = std::filesystem;
namespace {

fs::path plain_path(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path), ignored);
}

// Whatever is wrong with a file is reported when it is played.
std::optional<formats::ReplayHead> head_if_sound(const fs::path& replay) {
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

}  // namespace

void remove_setups(std::set<fs::path>& replays) {
  std::vector<fs::path> headless;
  std::vector<fs::path> of_games;  // as a set-up that was recorded is
  std::set<fs::path> tomls;
  for (const fs::path& replay : replays) {
    const auto head = head_if_sound(replay);
    if (!head) continue;
    if (!head->game.text.empty()) {
      tomls.insert(resolve_path(replay, head->game.text));
      of_games.push_back(replay);
    }
    if (head->game.line + head->level.line + head->tuning.line == 0) headless.push_back(replay);
  }
  for (const fs::path& replay : headless) add_tomls_above(replay, tomls);

  std::set<fs::path> setups;
  for (const fs::path& toml : tomls) {
    try {
      const formats::GameFile game = formats::load_game_file(toml);
      if (game.setup.is_given()) setups.insert(plain_path(game.setup.path));
    } catch (const InputError&) {
      continue;  // it is a tuning, or another program's
    }
  }
  if (setups.empty()) return;
  for (const auto& candidates : {headless, of_games}) {
    for (const fs::path& replay : candidates) {
      if (setups.contains(plain_path(replay))) replays.erase(replay);
    }
  }
}

}  // namespace framelock::verify
