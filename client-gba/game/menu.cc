#include <algorithm>

#include "client-gba/game/dialog.h"
#include "client-gba/game/screens.h"
#include "client-gba/game/session.h"
#include "client-gba/view/sound.h"
#include "client-gba/view/text.h"

namespace framelock::gba {
namespace {

enum Item : int { play_item, level_item, tuning_item, link_item, watch_item, item_count };

constexpr int first_row = 7;

void draw_title(std::string_view title) {
  const auto is_big = [](char letter) { return letter == ' ' || (letter >= 'A' && letter <= 'Z'); };
  if (2 * title.size() <= screen_columns && std::ranges::all_of(title, is_big)) {
    print_headline(2, title, Ink::bright);
  } else {
    draw_panel(1, static_cast<int>(title.size()) + 2, 3);
    print_centred(2, title, Ink::bright);
  }
}

void draw_menu(std::string_view title, const Cursor& cursor, const sim::Pack& pack,
               bool has_recording) {
  clear_text();
  draw_title(title);
  draw_panel(first_row - 2, 28, 2 * item_count + 3);
  cursor.draw(play_item, "PLAY");
  cursor.draw(level_item, "LEVEL");
  cursor.draw(tuning_item, "TUNING");
  cursor.draw(link_item, "LINK PLAY");
  cursor.draw(watch_item, "WATCH LAST RECORDING", has_recording);
  draw_setting(first_row + 2 * level_item, pack.level_name);
  draw_setting(first_row + 2 * tuning_item, pack.tuning_name);
}

Item choose(const Catalog& catalog, std::size_t& pack_index, bool has_recording) {
  Cursor cursor(item_count, 3, first_row);
  draw_preview(catalog[pack_index]);
  for (Keys keys;;) {
    draw_menu(catalog.title(), cursor, catalog[pack_index].pack, has_recording);
    next_frame();
    probe.screen = Screen::menu;
    keys.poll();
    cursor.move(keys);
    if (keys.confirmed() && cursor.index() == link_item) return link_item;
    if (keys.confirmed() && cursor.index() != watch_item) return play_item;
    if (keys.confirmed() && has_recording) return watch_item;
    const int way = keys.step(sim::Button::left, sim::Button::right);
    if (way == 0 || (cursor.index() != level_item && cursor.index() != tuning_item)) continue;
    pack_index = cursor.index() == level_item ? catalog.step_level(pack_index, way)
                                              : catalog.step_tuning(pack_index, way);
    play_sound(Sound::cursor);
    draw_preview(catalog[pack_index]);
  }
}

}  // namespace

void run_menu(const Catalog& catalog, std::size_t pack_index) {
  for (;;) {
    const auto log = SaveRam::read();
    const Item item = choose(catalog, pack_index, can_watch(catalog, log));
    wait_for_release();
    if (item == watch_item) {
      watch(catalog, log, false);
    } else if (item == link_item) {
      pack_index = play_linked(catalog, pack_index);
    } else {
      pack_index = play_alone(catalog, pack_index);
    }
  }
}

}  // namespace framelock::gba
