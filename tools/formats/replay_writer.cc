#include "tools/formats/replay_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <sstream>

#include "tools/base/error.h"
#include "tools/base/file.h"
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

// Returns `original` if it passes `test`, and else a file beside the replay, written if needed.
fs::path file_holding(const FileTest& test, const fs::path& original, const fs::path& replay,
                      std::string_view ending, const std::function<std::string()>& text) {
  if (passes(test, original)) return original;
  for (int attempt = 1;; ++attempt) {
    const std::string suffix = attempt == 1 ? "" : fmt::format("-{}", attempt);
    fs::path path =
        replay.parent_path() / fmt::format("{}{}{}", replay.stem().string(), suffix, ending);
    if (std::error_code ignored; !fs::exists(path, ignored)) {
      write_file(path, text());
      return path;
    }
    if (passes(test, path)) return path;
  }
}

fs::path level_file(const Scenario& scenario, const fs::path& replay,
                    const LevelReader& read_level) {
  const LevelFile level = scenario.pack ? scenario.pack->level() : *scenario.built_in_level;
  const std::string text =
      fmt::format("; framelock level {}\n{}", level_version, format_level(level));
  const auto is_the_same = [&](const fs::path& path) {
    const LevelFile file = read_level(path);
    return scenario.pack ? scenario.pack->has_level(file)
                         : format_level(file) == format_level(level) &&
                               format_starts(file.starts) == format_starts(level.starts);
  };
  // Text cannot hold a map's objects that are off the grid.
  std::istringstream written(text);
  if (scenario.pack &&
      !passes([&](auto& path) { return scenario.pack->has_level(parse_level(written, path)); },
              replay)) {
    const auto bytes = scenario.pack->bytes();
    return file_holding(is_the_same, scenario.level_path, replay, ".pack",
                        [&] { return std::string(bytes.begin(), bytes.end()); });
  }
  return file_holding(is_the_same, scenario.level_path, replay, ".level",
                      [&] { return std::string(text); });
}

bool starts_as_marked(const Scenario& scenario, const fs::path& level,
                      const LevelReader& read_level) {
  const sim::Rules& rules = scenario.pack->rules();
  return passes(
      [&](const fs::path& path) {
        const OwnedPack marked(read_level(path), {.tuning = rules.tuning});
        return std::equal(rules.starts.begin(), rules.starts.begin() + scenario.player_count,
                          marked.rules().starts.begin());
      },
      level);
}

std::string players_line(const Scenario& scenario) {
  return scenario.player_count > 1 ? fmt::format("players {}\n", scenario.player_count) : "";
}

std::string head_for_pack(const Scenario& scenario, const fs::path& replay,
                          const LevelReader& read_level) {
  const fs::path level = level_file(scenario, replay, read_level);
  std::string head = fmt::format("level {}\ntuning {}\n{}", format_reference(level, replay),
                                 tuning_reference(scenario, replay), players_line(scenario));
  if (starts_as_marked(scenario, level, read_level)) return head;
  return head +
         fmt::format("start {}\n", format_starts(scenario.pack->rules(), scenario.player_count));
}

std::string setup_reference(const fs::path& setup, const fs::path& replay) {
  if (setup.empty()) return "none";
  const std::string name = format_reference(setup, replay);
  return equal_ignoring_case(name, "none") ? "./" + name : name;
}

std::string head_for_game(const Scenario& scenario, const fs::path& replay,
                          const LevelReader& read_level) {
  std::string head = fmt::format("game {}\n", format_reference(scenario.game_path, replay));
  const fs::path level = scenario.built_in_level != nullptr
                             ? level_file(scenario, replay, read_level)
                             : scenario.level_path;
  if (!level.empty()) head += fmt::format("level {}\n", format_reference(level, replay));
  head += save_line(scenario, replay);
  if (scenario.setup) head += fmt::format("setup {}\n", setup_reference(*scenario.setup, replay));
  for (const KeyLine& key : scenario.keys) head += key.text();
  head += players_line(scenario);
  return scenario.starts[0] ? head + fmt::format("start {}\n", format_starts(scenario.starts))
                            : head;
}

std::vector<fs::path> copies_named_in(const std::string& lines, const Scenario& scenario,
                                      const fs::path& replay) {
  std::istringstream text(lines);
  const ReplayHead head = parse_replay_head(text, replay);
  std::vector<fs::path> copies;
  for (const auto& [named, original] :
       {std::pair(head.level, scenario.level_path), {head.tuning, scenario.tuning_path}}) {
    const fs::path file = resolve_path(replay, named.text);
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored) && !fs::equivalent(file, original, ignored))
      copies.push_back(file);
  }
  return copies;
}

}  // namespace

std::string format_reference(const fs::path& file, const fs::path& replay) {
  const std::string text =
      fs::proximate(fs::absolute(file), fs::absolute(replay).parent_path()).string();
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

std::string tuning_reference(const Scenario& scenario, const fs::path& replay) {
  const sim::Tuning& tuning = scenario.pack->rules().tuning;
  const auto has_same_values = [&](const fs::path& path) {
    return load_tuning(fs::absolute(path).string()).tuning == tuning;
  };
  if (!passes(has_same_values, scenario.tuning_path)) {
    const auto built_in = std::ranges::find(built_in_tunings(), tuning, &NamedTuning::tuning);
    if (built_in != built_in_tunings().end()) return built_in->name;
  }
  return format_reference(file_holding(has_same_values, scenario.tuning_path, replay, ".toml",
                                       [&] { return format_tuning(tuning); }),
                          replay);
}

std::string save_line(const Scenario& scenario, const fs::path& replay) {
  std::string line;
  for (std::size_t seat = 0; const SeatSave& save : scenario.saves) {
    line += seat++ == 0 ? "save " : " | ";
    const std::string bytes(save.bytes.begin(), save.bytes.end());
    if (bytes.empty()) {
      line += '-';
      continue;
    }
    const auto is_same = [&](const fs::path& path) {
      return read_file(path, max_save_file_bytes) == bytes;
    };
    const std::string name =
        format_reference(file_holding(is_same, save.path, replay, fmt::format(".p{}.sav", seat),
                                      [&] { return std::string(bytes); }),
                         replay);
    const bool needs_quotes =
        name == "-" || (name.find('|') != std::string::npos && name[0] != '"');
    line += needs_quotes ? fmt::format("\"{}\"", name) : name;
  }
  return line.empty() ? line : line + '\n';
}

std::vector<fs::path> ReplayDraft::save(const fs::path& path, const LevelReader& read_level) const {
  if (holds.empty() && opening_lines.empty())
    throw InputError(path, "not written, because there is no frame to put in it");
  InputSummary within_limit;
  for (const Hold& hold : holds) within_limit.add(hold);

  AtomicFile file(path);
  if (!comment.empty()) file.write(fmt::format("# {}\n", printable(comment)));
  const std::string head =
      (scenario.pack ? head_for_pack : head_for_game)(scenario, path, read_level);
  file.write(fmt::format("version {}\n{}\n", replay_version, head));
  for (const std::string& line : opening_lines) file.write(line + '\n');
  for (const Hold& hold : holds) file.write(format_hold(hold, scenario.player_count) + '\n');
  for (const std::string& condition : closing_expects)
    file.write(fmt::format("expect {}\n", condition));
  file.commit();
  return copies_named_in(head, scenario, path);
}

}  // namespace framelock::formats
