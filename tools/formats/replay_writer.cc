#include "tools/formats/replay_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/replay_text.h"
#include "tools/formats/text.h"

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

// `original` if it passes `test`, and else a file beside the replay, written if need be.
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

fs::path level_file(const ReplayDraft& draft, const fs::path& replay) {
  const sim::Level& level = draft.game.rules().level;
  const auto has_same_tiles = [&](const fs::path& path) {
    const LevelFile file = load_level(path);
    return file.width == level.width && file.height == level.height &&
           std::equal(file.cells.begin(), file.cells.end(), level.cells);
  };
  return file_holding(has_same_tiles, draft.level_path, replay, ".level", [&] {
    return fmt::format("; framelock level {}\n{}", level_version,
                       format_level(level, draft.game.starts()));
  });
}

bool starts_as_marked(const ReplayDraft& draft, const fs::path& level) {
  const sim::Rules& rules = draft.game.rules();
  return passes(
      [&](const fs::path& path) {
        const OwnedPack marked(load_level(path), {.tuning = rules.tuning});
        return std::equal(rules.starts.begin(), rules.starts.begin() + draft.player_count,
                          marked.rules().starts.begin());
      },
      level);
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
  std::copy_n(pads.begin(), player_count, in_use.begin());
  append(holds, in_use, frames);
}

std::string ReplayDraft::tuning_reference(const fs::path& replay) const {
  const sim::Tuning& tuning = game.rules().tuning;
  const auto has_same_values = [&](const fs::path& path) {
    return load_tuning(fs::absolute(path).string()).tuning == tuning;
  };
  if (!passes(has_same_values, tuning_path)) {
    const auto built_in = std::ranges::find(built_in_tunings(), tuning, &NamedTuning::tuning);
    if (built_in != built_in_tunings().end()) return built_in->name;
  }
  return format_reference(file_holding(has_same_values, tuning_path, replay, ".toml",
                                       [&] { return format_tuning(tuning); }),
                          replay);
}

void ReplayDraft::save(const fs::path& path) const {
  if (holds.empty()) throw InputError(path, "not written, because there is no frame to put in it");
  InputSummary within_limit;
  for (const Hold& hold : holds) within_limit.add(hold);

  AtomicFile file(path);
  const fs::path level = level_file(*this, path);
  if (!comment.empty()) file.write(fmt::format("# {}\n", printable(comment)));
  file.write(fmt::format("version {}\nlevel {}\ntuning {}\n", replay_version,
                         format_reference(level, path), tuning_reference(path)));
  if (player_count > 1) file.write(fmt::format("players {}\n", player_count));
  if (!starts_as_marked(*this, level)) {
    file.write(fmt::format("start {}\n", format_starts(game.rules(), player_count)));
  }
  file.write("\n");
  for (const Hold& hold : holds) file.write(format_hold(hold, player_count) + '\n');
  for (const std::string& condition : closing_expects)
    file.write(fmt::format("expect {}\n", condition));
  file.commit();
}

}  // namespace framelock::formats
