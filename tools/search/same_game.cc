#include "tools/search/same_game.h"

#include <algorithm>
#include <map>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/formats/kinds.h"
#include "tools/formats/replay_text.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/machines/loader/load_setup.h"
#include "tools/search/inputs.h"
#include "tools/verify/suite.h"

namespace framelock::search {
namespace fs = std::filesystem;
namespace {

bool plays(const fs::path& replay, const formats::Scenario& wanted) {
  if (std::error_code ignored; !fs::is_regular_file(replay, ignored)) return false;
  try {
    // A match holds its own copy of the level.
    if (formats::match_files.has(replay)) {
      const formats::Scenario played = machines::load_replay(replay).scenario;
      return played.pack && wanted.pack &&
             formats::digest_of(played.pack->rules().level) ==
                 formats::digest_of(wanted.pack->rules().level);
    }
    std::ifstream text = open_file(replay);
    const formats::ReplayHead head = formats::parse_replay_head(text, replay);
    const auto names = [&](const formats::ReplayHead::Reference& line, const fs::path& file) {
      if (line.text.empty() || file.empty()) return line.text.empty() && file.empty();
      return real_path(file) == real_path(resolve_path(replay, line.text));
    };
    return names(head.game, wanted.game_path) && names(head.level, wanted.level_path);
  } catch (const InputError&) {
    return false;
  }
}

// Returns none if the replay's chain of set-ups does not pass through the game's.
std::vector<formats::Step> further_setups(const machines::Game& game,
                                          const formats::Scenario& scenario) {
  std::vector<formats::Step> steps;
  machines::SetupPointer setup = scenario.pack ? nullptr : machines::load_setup(scenario);
  for (; setup; setup = setup->before) {
    if (game.setup() && real_path(setup->path) == real_path(game.setup()->path)) return steps;
    steps.insert(steps.begin(), setup->steps.begin(), setup->steps.end());
  }
  if (game.setup()) steps.clear();
  return steps;
}

}  // namespace

std::vector<fs::path> replays_beside(const fs::path& file) {
  std::vector<fs::path> found;
  std::error_code ignored;
  for (fs::directory_iterator entry(file.parent_path() / ".", ignored), end; entry != end;
       entry.increment(ignored)) {
    const fs::path name = entry->path().filename();
    if (name.string().starts_with('.') || !entry->is_regular_file(ignored)) continue;
    if (formats::replay_files.has(name) || formats::match_files.has(name))
      found.push_back(file.parent_path() / name);
  }
  return verify::list_suite(found).replays;
}

std::vector<fs::path> replays_playing(const formats::Scenario& wanted,
                                      std::span<const fs::path> replays) {
  std::map<fs::path, fs::path> by_real_path;
  for (const fs::path& replay : replays) by_real_path.emplace(real_path(replay), replay);
  std::vector<fs::path> found;
  for (const auto& [real, replay] : by_real_path) {
    if (plays(replay, wanted)) found.push_back(replay);
  }
  return found;
}

void for_each_input(const machines::Game& game, const formats::Replay& replay,
                    const formats::StepSink& sink) {
  bool has_input = false;
  const auto take = [&](const formats::Step& step) {
    if (const auto* hold = std::get_if<formats::Hold>(&step)) {
      formats::Hold seated{hold->frames};
      std::copy_n(hold->pads.begin(), game.traits().player_count, seated.pads.begin());
      sink(seated);
    } else if (plays_frames(step) || std::holds_alternative<formats::TraceFromHere>(step)) {
      sink(step);
    }
    has_input = has_input || plays_frames(step);
  };
  std::ranges::for_each(further_setups(game, replay.scenario), take);
  if (has_input) sink(formats::TraceFromHere{});
  replay.for_each_step(take);
}

std::vector<formats::Step> inputs_for(const machines::Game& game, const formats::Replay& replay) {
  const sim::Pad listed = game.traits().buttons;
  const sim::Pad buttons = listed != sim::Pad{} ? listed : sim::Pad{sim::Pad::all_buttons};
  std::vector<formats::Step> steps;
  for_each_input(game, replay, [&](const formats::Step& step) {
    const auto* hold = std::get_if<formats::Hold>(&step);
    if (hold == nullptr) return steps.push_back(step);
    sim::Pads pads = hold->pads;
    for (sim::Pad& pad : pads) pad = limited_to(buttons, pad);
    append_hold(steps, pads, hold->frames);
  });
  return steps;
}

}  // namespace framelock::search
