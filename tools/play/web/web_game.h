#pragma once

// A WebGame is what a page plays: a user's ROM, or framelock's own ROM with some levels.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cartridge/game_list.h"
#include "tools/machines/portable/portable_rom.h"

namespace framelock::web {

struct WebGame {
  static constexpr int version = 1;

  // Returns framelock's own game, with every built-in level and tuning.
  static WebGame built_in();

  // These read and write a site's game.bin. The first throws InputError.
  static WebGame parse(std::string_view bytes);
  std::string bytes() const;

  // The same game has the same id, so a page can keep its save under it.
  std::string id() const;
  std::string title() const;

  // Returns one pack of each level, for a room to play. The list is turned to begin at `first`.
  std::vector<formats::OwnedPack> races(std::size_t first = 0) const;

  std::shared_ptr<const machines::PortableRom> rom = {};  // null for framelock's own
  std::string save = {};                                  // for a player who has none
  cartridge::GameList levels = {};
  bool starts_at_menu = false;
};

// Throws InputError unless the bytes have the size of a save file.
void check_save(std::string_view save);

}  // namespace framelock::web
