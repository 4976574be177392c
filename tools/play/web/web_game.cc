#include "tools/play/web/web_game.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "net/protocol/framing.h"
#include "net/protocol/protocol.h"
#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/machines/levels/built_in.h"
#include "tools/play/web/site_game.pb.h"

namespace framelock::web {
namespace {

// `framelock-gba host` has the same defaults.
constexpr std::string_view usual_race = "derby";
constexpr std::string_view usual_tuning = "modern";

std::string text_of(emulator::ByteView bytes) { return {bytes.begin(), bytes.end()}; }

}  // namespace

WebGame WebGame::built_in() {
  WebGame game{.starts_at_menu = true};
  for (const formats::LevelFile& level : levels::built_in())
    game.levels.add(level, {}, formats::built_in_tunings());
  return game;
}

WebGame WebGame::parse(std::string_view bytes) {
  stored::SiteGame stored;
  const bool is_whole = protocol::parse(bytes, stored) && stored.version() != 0;
  if (is_whole) check_version("site's game", std::to_string(stored.version()), version);
  if (!is_whole || (!stored.has_rom() && stored.levels().packs().empty()))
    throw InputError("the site's game.bin is damaged; its author must upload it again");
  if (stored.has_rom()) {
    const stored::SiteGame::Rom& rom = stored.rom();
    return {
        .rom = std::make_shared<machines::PortableRom>(rom.name(), protocol::as_bytes(rom.image()),
                                                       machines::Startup::parse(rom.startup())),
        .save = rom.save().substr(0, protocol::max_save_bytes)};
  }
  const stored::SiteGame::Levels& levels = stored.levels();
  WebGame game{.levels = {.art = {{levels.art().begin(), levels.art().end()}, levels.title()}},
               .starts_at_menu = levels.starts_at_menu()};
  for (const std::string& pack : levels.packs()) {
    game.levels.games.push_back(formats::OwnedPack::from_bytes(protocol::as_bytes(pack)));
    game.levels.origins.emplace_back();
  }
  return game;
}

std::string WebGame::bytes() const {
  stored::SiteGame stored;
  stored.set_version(version);
  if (rom) {
    stored::SiteGame::Rom& own = *stored.mutable_rom();
    own.set_name(rom->identity.name);
    own.set_image(text_of(rom->image.bytes()));
    own.set_startup(rom->startup.bytes());
    own.set_save(save);
  } else {
    stored::SiteGame::Levels& own = *stored.mutable_levels();
    for (const formats::OwnedPack& pack : levels.games) own.add_packs(text_of(pack.bytes()));
    own.set_art(text_of(levels.art.block));
    own.set_title(levels.art.title);
    own.set_starts_at_menu(starts_at_menu);
  }
  return stored.SerializeAsString();
}

std::string WebGame::id() const { return rom ? rom->identity.digest : "framelock"; }

std::string WebGame::title() const {
  if (rom) return std::filesystem::path(rom->identity.name).stem().string();
  return levels.art.title.empty() ? "framelock" : levels.art.title;
}

std::vector<formats::OwnedPack> WebGame::races(std::size_t first) const {
  std::vector<formats::OwnedPack> races;
  for (const formats::OwnedPack& pack : levels.games) {
    if (races.empty() || races.back().level_name() != pack.level_name()) races.push_back(pack);
    if (pack.tuning_name() == usual_tuning) races.back() = pack;
  }
  std::rotate(races.begin(), std::ranges::find(races, usual_race, &formats::OwnedPack::level_name),
              races.end());
  if (first < races.size())
    std::rotate(races.begin(), std::next(races.begin(), static_cast<int>(first)), races.end());
  return races;
}

void check_save(std::string_view save) {
  constexpr std::array<std::size_t, 5> chip_sizes{512, 8 << 10, 32 << 10, 64 << 10, 128 << 10};
  constexpr std::size_t clock_bytes = 16;
  const auto fits = [&](std::size_t size) {
    return save.size() == size || save.size() == size + clock_bytes;
  };
  if (std::ranges::any_of(chip_sizes, fits)) return;
  throw InputError(
      fmt::format("a GBA save has 512 bytes or 8, 32, 64 or 128 KiB, and this file has {}; choose "
                  "the game's .sav file, not an emulator's save state",
                  counted(save.size(), "byte")));
}

}  // namespace framelock::web
