#include "tools/formats/replay_draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <sstream>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/provenance.h"
#include "tools/formats/replay_text.h"

namespace framelock::formats {
namespace fs = std::filesystem;
namespace {

using FileTest = std::function<bool(const fs::path&)>;

bool passes(const FileTest& test, const fs::path& path) {
  try {
    return !path.empty() && test(path);
  } catch (const InputError&) {
    return false;
  }
}

// Returns `original` if it passes `test`, and else a file beside the replay.
fs::path file_holding(const FileTest& test, const fs::path& original, ReplayFolder& folder,
                      std::string_view ending, std::string_view bytes) {
  if (passes(test, original)) return original;
  return folder.find_or_add(
      ending, [&](const fs::path& path) { return passes(test, path); }, bytes);
}

fs::path level_file(const Scenario& scenario, ReplayFolder& folder) {
  const LevelFile level = scenario.pack ? scenario.pack->level() : *scenario.built_in_level;
  const std::string text =
      fmt::format("; framelock level {}\n{}", level_version, format_level(level));
  const auto is_the_same = [&](const fs::path& path) {
    const LevelFile file = folder.read_level(path);
    return scenario.pack ? scenario.pack->has_level(file)
                         : format_level(file) == format_level(level) &&
                               format_starts(file.starts) == format_starts(level.starts);
  };
  // Text cannot hold a map's objects that are off the grid.
  std::istringstream written(text);
  if (scenario.pack &&
      !passes([&](auto& path) { return scenario.pack->has_level(parse_level(written, path)); },
              "level")) {
    const auto bytes = scenario.pack->bytes();
    return file_holding(is_the_same, scenario.level_path, folder, ".pack",
                        std::string(bytes.begin(), bytes.end()));
  }
  return file_holding(is_the_same, scenario.level_path, folder, ".level", text);
}

bool starts_as_marked(const Scenario& scenario, const fs::path& level, const ReplayFolder& folder) {
  const sim::Rules& rules = scenario.pack->rules();
  return passes(
      [&](const fs::path& path) {
        const OwnedPack marked(folder.read_level(path), {.tuning = rules.tuning});
        return std::equal(rules.starts.begin(), rules.starts.begin() + scenario.player_count,
                          marked.rules().starts.begin());
      },
      level);
}

std::string players_line(const Scenario& scenario) {
  return scenario.player_count > 1 ? fmt::format("players {}\n", scenario.player_count) : "";
}

std::string head_for_pack(const Scenario& scenario, ReplayFolder& folder) {
  const fs::path level = level_file(scenario, folder);
  std::string head = fmt::format("level {}\ntuning {}\n{}", format_reference(level, folder),
                                 tuning_reference(scenario, folder), players_line(scenario));
  if (starts_as_marked(scenario, level, folder)) return head;
  return head +
         fmt::format("start {}\n", format_starts(scenario.pack->rules(), scenario.player_count));
}

std::string setup_reference(const fs::path& setup, const ReplayFolder& folder) {
  if (setup.empty()) return "none";
  const std::string name = format_reference(setup, folder);
  return equal_ignoring_case(name, "none") ? "./" + name : name;
}

std::string head_for_game(const Scenario& scenario, ReplayFolder& folder) {
  std::string head = fmt::format("game {}\n", format_reference(scenario.game_path, folder));
  const fs::path level =
      scenario.built_in_level != nullptr ? level_file(scenario, folder) : scenario.level_path;
  if (!level.empty()) head += fmt::format("level {}\n", format_reference(level, folder));
  head += save_line(scenario, folder);
  if (scenario.setup) head += fmt::format("setup {}\n", setup_reference(*scenario.setup, folder));
  for (const KeyLine& key : scenario.keys) head += key.text();
  head += players_line(scenario);
  return scenario.starts[0] ? head + fmt::format("start {}\n", format_starts(scenario.starts))
                            : head;
}

}  // namespace

std::string format_reference(const fs::path& file, const ReplayFolder& folder) {
  const std::string text = folder.path_to(file).string();
  const bool needs_quotes = text.find('#') != std::string::npos || trim(text) != text;
  if (text.find_first_of(needs_quotes ? "\r\n\\\"" : "\r\n\\") != std::string::npos ||
      text.starts_with('"')) {
    throw InputError(file, "a replay cannot name this file; rename it");
  }
  return needs_quotes ? fmt::format("\"{}\"", text) : text;
}

void ReplayDraft::add(const sim::Pads& pads, std::uint32_t frames) {
  sim::Pads in_use{};
  std::copy_n(pads.begin(), scenario.player_count, in_use.begin());
  append(holds, in_use, frames);
}

std::string tuning_reference(const Scenario& scenario, ReplayFolder& folder) {
  const sim::Tuning& tuning = scenario.pack->rules().tuning;
  const auto has_same_values = [&](const fs::path& path) {
    return folder.read_tuning(path) == tuning;
  };
  if (!passes(has_same_values, scenario.tuning_path)) {
    const auto built_in = std::ranges::find(built_in_tunings(), tuning, &NamedTuning::tuning);
    if (built_in != built_in_tunings().end()) return built_in->name;
  }
  return format_reference(
      file_holding(has_same_values, scenario.tuning_path, folder, ".toml", format_tuning(tuning)),
      folder);
}

std::string save_line(const Scenario& scenario, ReplayFolder& folder) {
  std::string line;
  for (std::size_t seat = 0; const SeatSave& save : scenario.saves) {
    line += seat++ == 0 ? "save " : " | ";
    const std::string bytes(save.bytes.begin(), save.bytes.end());
    if (bytes.empty()) {
      line += '-';
      continue;
    }
    const auto is_same = [&](const fs::path& path) { return folder.read_save(path) == bytes; };
    const std::string name = format_reference(
        file_holding(is_same, save.path, folder, fmt::format(".p{}.sav", seat), bytes), folder);
    const bool needs_quotes =
        name == "-" || (name.find('|') != std::string::npos && name[0] != '"');
    line += needs_quotes ? fmt::format("\"{}\"", name) : name;
  }
  return line.empty() ? line : line + '\n';
}

std::string format_replay(const ReplayDraft& draft, ReplayFolder& folder) {
  const Scenario& scenario = draft.scenario;
  InputSummary within_limit;
  for (const Hold& hold : draft.holds) within_limit.add(hold);

  std::string text = draft.comment.empty() ? "" : fmt::format("# {}\n", printable(draft.comment));
  text += fmt::format("version {}\n{}\n", replay_version,
                      (scenario.pack ? head_for_pack : head_for_game)(scenario, folder));
  for (const std::string& line : draft.opening_lines) text += line + '\n';
  for (const Hold& hold : draft.holds) text += format_hold(hold, scenario.player_count) + '\n';
  for (const std::string& condition : draft.closing_expects)
    text += fmt::format("expect {}\n", condition);
  return text;
}

}  // namespace framelock::formats
