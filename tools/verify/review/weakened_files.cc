#include "tools/verify/review/weakened_files.h"

#include <algorithm>
#include <functional>
#include <set>

#include "tools/base/text.h"
#include "tools/formats/kinds.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/search/check/check.h"
#include "tools/verify/suite.h"

namespace framelock::review {
namespace fs = std::filesystem;
namespace {

// A file that cannot be read asked nothing at the base, and fails `verify` today.
template <class Read>
auto if_readable(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Demands read_demands(const fs::path& replay) {
  std::ifstream text = open_file(replay);
  return Demands::parse(text, replay);
}

formats::CheckFile read_check(const fs::path& check) {
  std::ifstream text = open_file(check);
  return formats::parse_check(text, check);
}

Weakenings of_replay(const fs::path& old_path, const verify::Verdict& verdict) {
  Demands before = read_demands(old_path);
  Demands now = read_demands(verdict.path);
  // These count the frames of each `wait` too.
  if (verdict.comparison && !verdict.playthrough.fault) {
    before.frames = verdict.comparison->old_frames;
    now.frames = verdict.comparison->new_frames;
  }
  return weakenings(before, now);
}

Weakenings of_match(const fs::path& old_path, const fs::path& match) {
  const std::uint32_t before = machines::load_replay(old_path).inputs.frames();
  const std::uint32_t now =
      if_readable([&] { return machines::load_replay(match).inputs.frames(); }).value_or(0);
  return now < before ? Weakenings{shortened_replay(before, now)} : Weakenings{};
}

Weakenings of_check(const fs::path& old_path, const fs::path& path, machines::Loader& loader) {
  const formats::CheckFile now = read_check(path);
  const auto game = if_readable(
      [&] { return loader.open(machines::scenario_of(now.head, path, loader.overrides())); });
  return weakenings(read_check(old_path), now,
                    search::usual_never_budget(game ? (*game)->traits() : machines::Traits{}));
}

struct GameEvidence {
  fs::path path;
  GameUse use = {};
  std::set<std::string> dropped_columns = {};
};

// Returns one entry for each game file, by whatever path it is reached.
std::map<fs::path, GameEvidence> evidence_of(std::span<const Change> changes,
                                             std::span<const fs::path> checks) {
  std::map<fs::path, GameEvidence> games;
  const auto game_at = [&](const fs::path& path) -> GameEvidence& {
    return games
        .try_emplace(fs::absolute(path).lexically_normal(), GameEvidence{path.lexically_normal()})
        .first->second;
  };
  for (const Change& change : changes) {
    if (change.game_file.empty()) continue;
    GameEvidence& game = game_at(change.game_file);
    if (change.verdict.differs()) game.use.has_moved = true;
    if (const auto& comparison = change.verdict.comparison)
      game.dropped_columns.insert(comparison->dropped.begin(), comparison->dropped.end());
  }
  for (const fs::path& path : checks) {
    const auto check = if_readable([&] { return read_check(path); });
    if (check && !check->head.game.text.empty() && has_never(*check))
      game_at(resolve_path(path, check->head.game.text)).use.is_searched = true;
  }
  return games;
}

// Gathers the files that may have been edited, so that git is asked once for all of them.
class EditedFiles {
 public:
  using Compare = std::function<Weakenings(const fs::path& old_path)>;

  explicit EditedFiles(const BaseRevision& base) : base_(base) {}

  void add(const fs::path& path, Compare compare) {
    std::optional<OldFile> old = base_.find(path);
    if (!old || old->is_still(path)) return;
    olds_.push_back(std::move(old));
    jobs_.emplace_back(path, std::move(compare));
  }

  WeakenedFiles compare() const {
    const Checkout checkout(olds_);
    WeakenedFiles files;
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      const fs::path old_path = checkout.path_of(olds_[i].value());
      auto found = if_readable([&] { return jobs_[i].second(old_path); });
      if (found && !found->empty()) files[jobs_[i].first] = std::move(*found);
    }
    return files;
  }

 private:
  const BaseRevision& base_;
  std::vector<std::optional<OldFile>> olds_;
  std::vector<std::pair<fs::path, Compare>> jobs_;
};

}  // namespace

WeakenedFiles find_weakened(std::span<const Change> changes, std::span<const fs::path> checks,
                            const BaseRevision& base, machines::Loader& loader) {
  EditedFiles edited(base);
  for (const Change& change : changes) {
    const fs::path& path = change.verdict.path;
    edited.add(path, [&](const fs::path& old) {
      return formats::match_files.has(path) ? of_match(old, path) : of_replay(old, change.verdict);
    });
  }
  for (const fs::path& check : checks)
    edited.add(check, [&](const fs::path& old) { return of_check(old, check, loader); });
  const auto games = evidence_of(changes, checks);
  for (const auto& each : games) {
    const GameEvidence& game = each.second;
    if (!formats::toml_files.has(game.path)) continue;
    edited.add(game.path, [&](const fs::path& old) {
      return weakenings(formats::load_game_file(old), formats::load_game_file(game.path), game.use);
    });
  }
  WeakenedFiles files = edited.compare();

  // A core or a program lists its own columns, so only the old goldens tell that one has gone.
  for (const auto& [place, game] : games) {
    for (const std::string& column : game.dropped_columns) {
      Weakenings& found = files[game.path];
      // A struct's columns go with its watch.
      const std::string watch = column.substr(0, column.find_first_of(".["));
      const auto tells_of_it = [&](const Weakening& each) {
        return each.before == column || each.before == watch;
      };
      if (std::ranges::none_of(found, tells_of_it)) found.push_back(removed_watch(column));
    }
  }
  for (const Change& change : changes) {
    for (const std::string& column : change.columns_cut_from_golden)
      files[change.verdict.path].push_back({"column cut from its golden", column});
  }
  return files;
}

}  // namespace framelock::review
