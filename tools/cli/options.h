#pragma once

// These are the options that several commands take, and the checks that go with them.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/command.h"
#include "tools/cli/outputs.h"
#include "tools/cli/replay_output.h"
#include "tools/formats/replay_writer.h"
#include "tools/formats/stretch.h"
#include "tools/machines/loader/loader.h"

namespace framelock::cli {

Option jobs_option(int& jobs);
Option level_option(std::string& level);
Option replay_option(std::filesystem::path& replay);
Option suite_option(std::vector<std::filesystem::path>& paths);

// Holds --from and --to.
struct StretchOptions {
  Option from_option();
  Option to_option();

  bool is_given() const { return !from.empty() || !to.empty(); }
  formats::Stretch parse() const { return formats::Stretch::parse(from, to); }

  std::string from;
  std::string to;
};

// Holds --set, and the loader that applies it to every game of the command.
class SetOption {
 public:
  Option option();

  // These throw if an override is malformed or out of range.
  machines::Loader& loader();
  formats::Overrides overrides() { return loader().overrides(); }

  // Loads the command's only replay, and calls `check_all_were_used`.
  machines::Playable load_only(const std::filesystem::path& replay);

  // Marks the overrides of a pack as used, where the loader did not load that pack itself.
  void note_use_of(const formats::OwnedPack& pack) { loader().open({pack}); }

  // Warns of each override that names no model in use, and so did nothing. Throws if one names a
  // key that none of the user's games has.
  void check_all_were_used();
  static void warn_of(formats::Overrides unused);

 private:
  std::vector<std::string> texts_;
  std::unique_ptr<machines::Loader> loader_;
};

// Holds the options that say what to play without a replay: LEVEL, --tuning and --set.
class ScenarioOptions {
 public:
  std::vector<Option> options_with(std::vector<Option> own);

  // Also lets a game file stand in place of LEVEL, or of --tuning.
  std::vector<Option> options_for_any_game(std::vector<Option> own);

  // Works like `options_for_any_game`, and also lets LEVEL be repeated.
  std::vector<Option> options_for_many(std::vector<Option> own);

  // Returns each LEVEL that was given, to pass to `choose`. With only --game, that is one "".
  std::vector<std::string> each() const { return many_.empty() ? std::vector{first_} : many_; }
  void choose(const std::string& level_or_game) { first_ = level_or_game; }

  bool names_game() const { return !first_.empty() || !level_.empty() || !game_.empty(); }
  bool names_tuning() const { return !tuning_.empty(); }

  formats::Scenario load(int player_count = 1);
  machines::GamePointer open(const formats::Scenario& scenario);

  SetOption set;

 private:
  std::string first_;  // a level or a game file
  std::vector<std::string> many_;
  std::string level_;
  std::string tuning_;
  std::filesystem::path game_;
};

}  // namespace framelock::cli
