#include <fmt/core.h>

#include "tools/base/text.h"
#include "tools/cartridge/rom_writer.h"
#include "tools/cli/gba/game_command.h"
#include "tools/machines/loader/linked_rom.h"
#include "tools/play/web/site.h"

namespace framelock::cli {
namespace {

class WebCommand : public GameCommand {
 public:
  Usage usage() override {
    return {
        "web", "Write a static site that plays a game in any browser",
        options_with(art_.options_with(
            {{"-o,--output", "DIR", &folder_, "The folder to write", true},
             {"--game", "GAME", &game_, "Your own ROM: its game file, or a bare .gba"},
             {"--server", "ADDRESS", &server_,
              "A framelock-server through which players can link; by default, they play alone"}}))};
  }

  Exit run() override {
    const auto server = server_.empty() ? std::nullopt : std::optional(secure::parse_url(server_));
    const web::WebGame game = game_.empty() ? load_levels() : load_rom();
    const std::vector<web::SiteFile> files = web::make_site(game, server);
    check_folder(files);
    for (const auto& [name, bytes] : files) write_file(folder_ / name, bytes);
    fmt::print("wrote {}: {}; upload them all, or serve the folder to try it\n",
               printable_path(folder_), counted(files.size(), "file"));
    if (!game.save.empty())
      fmt::print(stderr,
                 "note: the site holds the game file's save, which every player starts with\n");
    return Exit::ok;
  }

 private:
  web::WebGame load_levels() {
    cartridge::GameList list = selection(art_.request).load();
    warn_of_unused_overrides(list);
    ArtOptions::report(list.art);
    // This throws now if the page could not make its ROM.
    cartridge::game_rom(list.games, gba::Boot::menu, 0, list.art);
    return {.levels = std::move(list), .starts_at_menu = levels_.empty()};
  }

  web::WebGame load_rom() {
    if (!levels_.empty() || !tuning_.empty() || !art_.request.is_empty()) {
      throw InputError(
          "a ROM holds its own levels and art; drop --level, --tuning, --hero, --tiles and "
          "--title");
    }
    const machines::LinkedRom rom(set_.loader(), {.game_path = game_});
    set_.check_all_were_used();
    web::WebGame game{std::make_shared<machines::PortableRom>(rom.portable()), rom.own_save()};
    check_setup(rom, game.save);
    return game;
  }

  // A set-up that fails here would fail for every player. Some games start only on a cable.
  void check_setup(const machines::LinkedRom& rom, const std::string& save) const {
    const std::size_t most_players = server_.empty() ? 1 : sim::max_players;
    for (std::vector saves{save};; saves.push_back(save)) {
      try {
        rom.switch_on(saves);
        return;
      } catch (const InputError&) {
        if (saves.size() == most_players) throw;
      }
    }
  }

  // A site replaces only the files of an earlier site.
  void check_folder(std::span<const web::SiteFile> files) const {
    constexpr std::size_t max_settings_bytes = 1 << 20;
    std::error_code ignored;
    const auto is_there = [&](std::string_view name) {
      return std::filesystem::exists(folder_ / name, ignored);
    };
    const auto clash = std::ranges::find_if(files, is_there, &web::SiteFile::name);
    if (clash == files.end()) return;
    if (is_there(web::site_settings_name) &&
        web::is_site_settings(read_file(folder_ / web::site_settings_name, max_settings_bytes))) {
      return;
    }
    throw InputError(
        folder_ / clash->name,
        "this would replace a file that is not of a framelock site; choose a folder of its own");
  }

  std::filesystem::path folder_;
  std::filesystem::path game_;
  std::string server_;
  ArtOptions art_;
};

}  // namespace

void add_web_command(Commands& commands) { add_commands<WebCommand>(commands); }

}  // namespace framelock::cli
