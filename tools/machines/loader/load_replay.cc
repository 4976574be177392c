#include "tools/machines/loader/load_replay.h"

#include <memory>

#include "tools/base/error.h"
#include "tools/formats/kinds.h"
#include "tools/formats/replay_text.h"
#include "tools/formats/tuning_file.h"
#include "tools/machines/loader/load_match.h"
#include "tools/maps/load_level.h"

namespace framelock::machines {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_steps_kept = 16'384;

formats::ReplayHead read_text(const fs::path& path, const formats::StepSink& sink) {
  std::ifstream text = open_file(path);
  return formats::parse_replay(text, path, sink);
}

std::vector<formats::SeatSave> read_saves(const formats::ReplayHead& head, const fs::path& replay) {
  std::vector<formats::SeatSave> saves;
  for (const formats::ReplayHead::Reference& named : head.saves) {
    formats::SeatSave& save = saves.emplace_back();
    if (named.text.empty()) continue;
    save.path = resolve_path(replay, named.text);
    const std::string bytes = at_line(
        replay, named.line, [&] { return read_file(save.path, formats::max_save_file_bytes); });
    save.bytes.assign(bytes.begin(), bytes.end());
  }
  if (saves.size() == 1) saves.resize(static_cast<std::size_t>(head.player_count), saves[0]);
  return saves;
}

std::optional<fs::path> setup_of(const formats::ReplayHead& head, const fs::path& replay) {
  if (head.setup.line == 0) return std::nullopt;
  if (head.setup.text.empty()) return fs::path();
  fs::path setup = resolve_path(replay, head.setup.text);
  at_line(replay, head.setup.line, [&] { open_file(setup); });
  return setup;
}

formats::Replay load_text(const fs::path& path, formats::Overrides overrides) {
  formats::InputSummary inputs;
  auto kept = std::make_shared<std::vector<formats::Step>>();
  const formats::ReplayHead head = read_text(path, [&](const formats::Step& step) {
    inputs.add(step);
    if (kept && kept->size() == max_steps_kept) kept.reset();
    if (kept) kept->push_back(step);
  });
  const auto for_each_step = [path, kept](const formats::StepSink& sink) {
    if (kept) return formats::source_of(*kept)(sink);
    read_text(path, sink);
  };
  return {path,          scenario_of(head, path, overrides), inputs, for_each_step, head.is_pinned,
          head.game.line};
}

}  // namespace

formats::Scenario scenario_of(const formats::ReplayHead& head, const fs::path& path,
                              formats::Overrides overrides) {
  const fs::path level_path = head.level.text.empty() ? "" : resolve_path(path, head.level.text);
  if (!head.game.text.empty()) {
    return {.player_count = head.player_count,
            .level_path = level_path,
            .game_path = resolve_path(path, head.game.text),
            .starts = head.starts,
            .keys = head.keys,
            .saves = read_saves(head, path),
            .setup = setup_of(head, path)};
  }
  const formats::LevelFile level =
      at_line(path, head.level.line, [&] { return maps::load_level(level_path); });
  const formats::NamedTuning tuning = at_line(path, head.tuning.line, [&] {
    return formats::load_tuning(head.tuning.text, overrides, path);
  });
  return {formats::OwnedPack(level, tuning, {head.starts, path}), head.player_count, level.path,
          tuning.path};
}

formats::Replay load_replay(const fs::path& path, formats::Overrides overrides) {
  if (std::error_code ignored; fs::is_other(path, ignored)) {
    throw InputError(path, "a replay is read more than once, so it cannot be a pipe or a device");
  }
  if (formats::check_files.has(path))
    throw InputError(path, "a check is no replay; verify runs it");
  return formats::match_files.has(path) ? load_match(path, overrides) : load_text(path, overrides);
}

}  // namespace framelock::machines
