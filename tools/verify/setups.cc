#include "tools/verify/setups.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/formats/check.h"
#include "tools/formats/game_file.h"
#include "tools/formats/kinds.h"
#include "tools/formats/replay_text.h"
#include "tools/verify/suite.h"

namespace framelock::verify {
namespace fs = std::filesystem;
namespace {

// Whatever is wrong with a file is reported when it is played.
template <class Parse>
auto parse_if_readable(const fs::path& file, const Parse& parse)
    -> std::optional<decltype(parse(std::declval<std::istream&>()))> {
  std::error_code ignored;
  if (formats::match_files.has(file) || !fs::is_regular_file(file, ignored)) return {};
  try {
    std::ifstream text = open_file(file);
    return parse(text);
  } catch (const InputError&) {
    return {};
  }
}

std::optional<formats::ReplayHead> head_if_readable(const fs::path& file) {
  return parse_if_readable(file, [&](std::istream& text) {
    return formats::check_files.has(file) ? formats::parse_check(text, file).head
                                          : formats::parse_replay_head(text, file);
  });
}

bool is_also_a_test(const fs::path& setup) {
  if (std::error_code ignored; fs::exists(golden_path(setup), ignored)) return true;
  const auto file = parse_if_readable(
      setup, [&](std::istream& text) { return formats::parse_setup(text, setup, 1); });
  return file && file->test_line != 0;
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

// Returns the set-ups that lead to this file. It gives none if they go round in a circle, so that
// they stay in the suite and are reported.
std::vector<fs::path> setups_before(fs::path file) {
  std::vector<fs::path> chain{real_path(file)};
  for (auto head = head_if_readable(file); head && !head->setup.text.empty();
       head = head_if_readable(file)) {
    file = resolve_path(file, head->setup.text);
    if (std::ranges::count(chain, real_path(file)) > 0) return {};
    chain.push_back(real_path(file));
  }
  return {chain.begin() + 1, chain.end()};
}

class SetupFinder {
 public:
  // Returns whether the file could be a set-up, which names a game if it was recorded, or nothing.
  bool look_at(const fs::path& file) {
    const auto head = head_if_readable(file);
    if (!head) return false;
    const bool names_game = !head->game.text.empty();
    const bool names_nothing = head->game.line + head->level.line + head->tuning.line == 0;
    if (names_game) tomls_.insert(resolve_path(file, head->game.text));
    if (names_nothing) add_tomls_above(file, tomls_);
    if (!head->setup.text.empty()) add_setups_before(file);
    return names_game || names_nothing;
  }

  std::set<fs::path> finish() && {
    for (const fs::path& toml : tomls_) {
      try {
        const formats::GameFile::Link setup = formats::load_game_file(toml).setup;
        if (!setup.is_given()) continue;
        add_setups_before(setup.path);
        setups_.insert(real_path(setup.path));
      } catch (const InputError&) {
        continue;  // it is a tuning, or another program's
      }
    }
    return std::move(setups_);
  }

 private:
  void add_setups_before(const fs::path& file) {
    for (const fs::path& setup : setups_before(file)) {
      if (judged_.insert(setup).second && !is_also_a_test(setup)) setups_.insert(setup);
    }
  }

  std::set<fs::path> tomls_;
  std::set<fs::path> judged_;
  std::set<fs::path> setups_;
};

}  // namespace

void remove_setups(std::set<fs::path>& replays, std::span<const fs::path> checks) {
  SetupFinder finder;
  std::vector<fs::path> candidates;
  for (const fs::path& replay : replays) {
    if (finder.look_at(replay)) candidates.push_back(replay);
  }
  for (const fs::path& check : checks) finder.look_at(check);
  const std::set<fs::path> setups = std::move(finder).finish();
  if (setups.empty()) return;
  for (const fs::path& replay : candidates) {
    if (setups.contains(real_path(replay))) replays.erase(replay);
  }
}

}  // namespace framelock::verify
