#include "tools/search/check/suite_replays.h"

#include <algorithm>
#include <map>

#include "tools/base/file.h"
#include "tools/formats/kinds.h"
#include "tools/formats/replay_text.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/verify/suite.h"

namespace framelock::search {
namespace fs = std::filesystem;
namespace {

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

}  // namespace

std::vector<fs::path> replays_like(const formats::Replay& check, std::span<const fs::path> suite) {
  std::vector<fs::path> candidates = replays_beside(check.path);
  candidates.insert(candidates.end(), suite.begin(), suite.end());
  std::map<fs::path, fs::path> by_real_path;
  for (const fs::path& replay : candidates) {
    if (plays(replay, check.scenario)) by_real_path.emplace(real_path(replay), replay);
  }
  std::vector<fs::path> replays;
  replays.reserve(by_real_path.size());
  for (const auto& [real, replay] : by_real_path) replays.push_back(replay);
  return replays;
}

void play_inputs(const fs::path& replay, machines::Playhead& playhead,
                 const std::function<bool(const Inputs&)>& goes_on) {
  Inputs inputs;
  bool is_wanted = true;
  const auto after_frame = [&] {
    append(inputs, playhead.pads(), 1);
    return is_wanted = is_wanted && goes_on(inputs);
  };
  try {
    machines::load_replay(replay).for_each_step([&](const formats::Step& step) {
      if (!is_wanted) return;
      if (const auto* hold = std::get_if<formats::Hold>(&step)) {
        formats::Hold seated{hold->frames};
        std::copy_n(hold->pads.begin(), playhead.seats(), seated.pads.begin());
        playhead.play(seated, after_frame);
      } else if (std::holds_alternative<formats::Wait>(step)) {
        playhead.perform(step, replay, [&](const formats::Hold&) { after_frame(); });
      }
    });
  } catch (const InputError&) {
    return;
  } catch (const machines::Fault&) {
    return;
  }
}

}  // namespace framelock::search
