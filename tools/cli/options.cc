#include "tools/cli/options.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/tuning_file.h"
#include "tools/machines/loader/find_level.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace fs = std::filesystem;

Option jobs_option(int& jobs) {
  return {"-j,--jobs", "N", &jobs, "Threads to use; by default, one for each core", false, 1, 1024};
}

Option level_option(std::string& level) {
  return {"LEVEL", "", &level, "A .level file, a Tiled or LDtk map, or a built-in level's name",
          true};
}

Option replay_option(fs::path& replay) {
  return {"REPLAY", "", &replay, "A .replay or .match file", true};
}

Option suite_option(std::vector<fs::path>& paths) {
  return {"PATH", "", &paths, "Replays, or folders to search for them", true};
}

Option StretchOptions::from_option() {
  return {"--from", "T", &from,
          "Start at this frame, or time as m:ss; by default, the first frame"};
}

Option StretchOptions::to_option() {
  return {"--to", "T", &to, "End with this frame, or time as m:ss; by default, the last frame"};
}

Option SetOption::option() {
  return {"--set", "MODEL.KEY=VALUE", &texts_,
          "Override a tuning key for this run, as in friction.gravity=0.1, or game.gravity=0.1 for "
          "your own game. Repeatable"};
}

machines::Loader& SetOption::loader() {
  if (!loader_) {
    std::vector<formats::Override> parsed(texts_.size());
    std::ranges::transform(texts_, parsed.begin(), formats::Override::parse);
    loader_ = std::make_unique<machines::Loader>(parsed);
  }
  return *loader_;
}

machines::Playable SetOption::load_only(const fs::path& replay) {
  machines::Playable playable = loader().load(replay);
  check_all_were_used();
  return playable;
}

void SetOption::check_all_were_used() { warn_of(loader().unused_overrides()); }

void SetOption::warn_of(formats::Overrides unused) {
  for (const auto& [target, value] : unused) {
    const std::string idle = target.owner == formats::own_game ? "no game file is"
                             : target.owner == formats::cable
                                 ? "no ROM with several players is"
                                 : fmt::format("the {} model is not", target.owner);
    report::print_warning(fmt::format("--set {}.{} did nothing, because {} in use", target.owner,
                                      printable(target.name), idle));
  }
}

std::vector<Option> ScenarioOptions::options_with(std::vector<Option> own) {
  own.insert(own.begin(), {level_option(first_),
                           {"--tuning", "TUNING", &tuning_,
                            "A tuning file, or a built-in tuning's name; by default, friction"},
                           set.option()});
  return own;
}

std::vector<Option> ScenarioOptions::options_for_any_game(std::vector<Option> own) {
  own.insert(
      own.begin(),
      {{"--game", "GAME.toml", &game_, "Play your own game, and not the built-in physics"},
       {"--level", "LEVEL", &level_, "The level to play, when the argument is a game file"}});
  own = options_with(std::move(own));
  own[0] = {"LEVEL", "", &first_,
            "A .level file, a Tiled or LDtk map, a built-in level's name, or a game file"};
  return own;
}

std::vector<Option> ScenarioOptions::options_for_many(std::vector<Option> own) {
  own = options_for_any_game(std::move(own));
  own[0].target = &many_;
  return own;
}

formats::Scenario ScenarioOptions::load(int player_count) {
  const bool is_game_first = has_ending(first_, ".toml");
  if (is_game_first ? !game_.empty() : !first_.empty() && !level_.empty()) {
    throw InputError("give one level, and one game file or none");
  }
  const std::string& level_name = is_game_first || first_.empty() ? level_ : first_;
  const fs::path game = is_game_first ? fs::path(first_) : game_;
  if (!game.empty()) {
    if (!tuning_.empty()) throw InputError("a game stands in place of a tuning; drop --tuning");
    formats::Scenario scenario{.player_count = player_count, .game_path = game};
    if (std::error_code ignored; !fs::is_regular_file(level_name, ignored)) {
      scenario.built_in_level = levels::built_in_named(level_name);
    }
    if (scenario.built_in_level == nullptr) scenario.level_path = level_name;
    scenario.keep(set.overrides());
    return scenario;
  }
  if (level_name.empty()) throw InputError("a LEVEL or a game file is required; see --help");
  const auto [level, file] = levels::find(level_name);
  const formats::NamedTuning tuning =
      formats::load_tuning(tuning_.empty() ? "friction" : tuning_, set.overrides());
  return {formats::OwnedPack(level, tuning), player_count, file, tuning.path};
}

machines::GamePointer ScenarioOptions::open(const formats::Scenario& scenario) {
  machines::GamePointer game = set.loader().open(scenario);
  set.check_all_were_used();
  return game;
}

}  // namespace framelock::cli
