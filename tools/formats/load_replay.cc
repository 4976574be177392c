#include "tools/formats/load_replay.h"

#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/match/load_match.h"
#include "tools/formats/replay_text.h"

namespace framelock::formats {
namespace fs = std::filesystem;
namespace {

ReplayHead read_text(const fs::path& path, const StepSink& sink) {
  std::ifstream text = open_file(path);
  return parse_replay(text, path, sink);
}

Replay load_text(const fs::path& path, Overrides overrides) {
  InputSummary inputs;
  const ReplayHead head = read_text(path, [&](const Step& step) {
    if (const auto* hold = std::get_if<Hold>(&step)) inputs.add(*hold);
  });
  const LevelFile level =
      at_line(path, head.level.line, [&] { return load_level(resolve(path, head.level.text)); });
  const NamedTuning tuning = at_line(
      path, head.tuning.line, [&] { return load_tuning(head.tuning.text, overrides, path); });
  return {
      .path = path,
      .game = OwnedPack(level, tuning, {head.starts, path}),
      .player_count = head.player_count,
      .inputs = inputs,
      .for_each_step = [path](const StepSink& sink) { read_text(path, sink); },
      .level_path = level.path,
      .tuning_path = tuning.path,
  };
}

}  // namespace

Replay load_replay(const fs::path& path, Overrides overrides) {
  if (std::error_code ignored; fs::is_other(path, ignored)) {
    throw InputError(path, "a replay is read more than once, so it cannot be a pipe or a device");
  }
  return has_ending(path, ".match") ? load_match(path, overrides) : load_text(path, overrides);
}

}  // namespace framelock::formats
