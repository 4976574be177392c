#include "tools/inspect/first_game_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <tuple>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/toml_writer.h"
#include "tools/inspect/rom_trial.h"
#include "tools/machines/rom/rom_files.h"

namespace framelock::inspect {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view always_comment =
    "# These must hold after every frame. They held when framelock tried the ROM.";

constexpr std::string_view game_file_text =
    R"(# How framelock runs this ROM. Paths are relative to this file.
version = 1
{files}
# Where one tick ends: "keys" at each read of the keypad, "keys-once" at the first in a video frame,
# "frame" at each vertical blank, or "call FUNCTION".
tick = "{tick}"
frames_per_tick = {frames_per_tick}
{timeout}
# The buttons that lead from power-on to play. It is played first, and not traced.
# setup = "to-level.replay"

# NAME.golden.png keeps a picture of every 60th frame, and of the last.
screens = 60

{always_comment}
{always}

# Each is a column of the traces. `framelock watches game.toml --moved REPLAY --write` adds the player.
[watch]
# x = "hero.pos.x"
# y = {{ path = "main::player.y", scale = 256 }}

# What --set game.KEY=VALUE and sweep may change.
[keys]
# gravity = {{ path = "tuning.gravity", scale = 256 }}
)";

std::string line_for(std::string_view setting, const fs::path& file, const fs::path& game_file) {
  const fs::path folder = fs::weakly_canonical(fs::absolute(game_file)).parent_path();
  // The file's own link is not followed, since a build system may point it elsewhere later.
  const fs::path relative = fs::absolute(file).lexically_normal().lexically_proximate(folder);
  return fmt::format("{} = {}\n", setting, formats::toml_string(relative.string()));
}

std::string always_line(std::span<const std::string> conditions) {
  return "always = " + formats::toml_list(conditions);
}

// A pause gets twice the time that it took.
std::string timeout_lines(const TickLog& log) {
  const std::uint32_t seconds = 2 * log.longest_tick() / 60;
  if (seconds <= formats::GameFile().timeout_seconds) return "";
  return fmt::format("timeout = {}  # the seconds with no tick that count as a hang\n", seconds);
}

void note_bad_access(const TickLog& log, GameFileText& file) {
  if (log.bad_access().empty()) return;
  file.notes.push_back(
      printable("bad_accesses is not locked, as the game makes " + log.bad_access()));
}

// Builds leave the .gba beside the ELF or a folder above, and not always under the same name.
std::optional<fs::path> find_gba_with_more(const fs::path& elf, const symbols::ElfImage& image) {
  std::vector<fs::path> candidates;
  const fs::path folder = fs::absolute(elf).lexically_normal().parent_path();
  for (const fs::path& each : {folder, folder.parent_path()}) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(each, ignored)) {
      if (has_ending(entry.path(), ".gba")) candidates.push_back(entry.path());
    }
  }
  std::ranges::sort(candidates, {}, [&](const fs::path& gba) {
    return std::tuple(gba.stem() != elf.stem(), gba.parent_path() != folder, gba);
  });
  const auto found = std::ranges::find_if(
      candidates, [&](const fs::path& gba) { return machines::has_appended_data(gba, image); });
  return found == candidates.end() ? std::nullopt : std::optional(*found);
}

// Returns a game file that names only the ROM's files.
formats::GameFile files_of(const fs::path& rom, const fs::path& path) {
  const machines::RomFiles files(rom);
  const auto gba = files.symbols ? find_gba_with_more(rom, files.symbols->image()) : std::nullopt;
  if (gba) return {.path = path, .rom = {*gba}, .elf = {rom}};
  const fs::path elf = fs::path(rom).replace_extension(".elf");
  std::error_code ignored;
  return {
      .path = path, .rom = {rom}, .elf = {!files.symbols && fs::exists(elf, ignored) ? elf : ""}};
}

}  // namespace

GameFileText first_game_file(const fs::path& rom, const fs::path& path) {
  const formats::GameFile bare = files_of(rom, path);
  std::string files = line_for("rom", bare.rom.path, path);
  if (bare.elf.is_given()) files += line_for("elf", bare.elf.path, path);
  const RomTrial trial = try_rom(bare);
  const std::uint32_t pace = trial.log ? trial.log->frames_per_tick() : 1;
  const auto conditions =
      trial.log ? trial.log->needs(pace).conditions() : std::vector<std::string>();
  GameFileText file{fmt::format(game_file_text, fmt::arg("files", files),
                                fmt::arg("tick", trial.tick), fmt::arg("frames_per_tick", pace),
                                fmt::arg("timeout", trial.log ? timeout_lines(*trial.log) : ""),
                                fmt::arg("always_comment", always_comment),
                                fmt::arg("always", always_line(conditions)))};
  if (!trial.fault.empty()) file.notes.push_back("when it was tried, " + trial.fault);
  if (trial.log) note_bad_access(*trial.log, file);
  return file;
}

void widen_first_budget(GameFileText& file, const formats::GameFile& settings, const TickLog& log) {
  std::vector<std::string> guessed(settings.rules.always.size());
  std::ranges::transform(settings.rules.always, guessed.begin(),
                         [](const auto& rule) { return rule.condition.text(); });
  ResourceNeeds needs = ResourceNeeds::allowed_by(guessed);
  const bool is_untouched = file.text.find(always_comment) != std::string::npos &&
                            needs.conditions() == guessed && settings.watches.empty();
  if (!is_untouched) return;

  const std::uint32_t pace = std::max(log.frames_per_tick(), settings.frames_per_tick);
  needs.add(log.needs(pace));
  const std::vector<std::string> kept = needs.conditions();
  const auto replace = [&](const std::string& before, const std::string& now) {
    const std::size_t at = file.text.find('\n' + before);
    if (before == now || at == std::string::npos) return;
    file.text.replace(at + 1, before.size(), now);
    file.notes.push_back(
        printable(fmt::format("the replay breaks {}, so it is now {}", before, now)));
  };
  replace(always_line(guessed), always_line(kept));
  replace(fmt::format("frames_per_tick = {}", settings.frames_per_tick),
          fmt::format("frames_per_tick = {}", pace));
  if (kept != guessed) note_bad_access(log, file);
}

}  // namespace framelock::inspect
