#include "tools/inspect/first_game_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <tuple>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/formats/toml.h"
#include "tools/machines/rom/rom_files.h"

namespace framelock::inspect {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view game_file_text =
    R"(# How framelock runs this ROM. Paths are relative to this file.
version = 1
{files}
# Where one tick ends: "keys" at each read of the keypad, "keys-once" at the first in a video frame,
# "frame" at each vertical blank, or "call FUNCTION".
tick = "{tick}"

# The buttons that lead from power-on to play. It is played first, and not traced.
# setup = "to-level.replay"

# Each is a column of the traces. `framelock watches game.toml --moved walk.replay` finds them.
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
  std::ostringstream line;
  line << setting << " = "
       << toml::toml_formatter(toml::value<std::string>(relative.string()),
                               toml::format_flags::allow_unicode_strings)
       << "\n";
  return line.str();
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

// butano reads the keys during start-up too, and so suits a tick function.
std::string_view tick_for(const machines::RomFiles& files) {
  try {
    files.symbols_for("a tick function").function_entries("bn::core::update");
    return "call bn::core::update";
  } catch (const InputError&) {
    return "keys";
  }
}

}  // namespace

std::string first_game_file(const fs::path& rom, const fs::path& path) {
  machines::RomFiles files(rom);
  const auto gba = files.symbols ? find_gba_with_more(rom, files.symbols->image()) : std::nullopt;
  std::string lines = line_for("rom", gba.value_or(rom), path);
  if (gba) lines += line_for("elf", rom, path);
  const fs::path elf = fs::path(rom).replace_extension(".elf");
  if (std::error_code ignored; !files.symbols && fs::exists(elf, ignored)) {
    files.add_elf(elf, rom);
    lines += line_for("elf", elf, path);
  }
  return fmt::format(game_file_text, fmt::arg("files", lines), fmt::arg("tick", tick_for(files)));
}

}  // namespace framelock::inspect
