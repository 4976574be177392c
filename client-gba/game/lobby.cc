#include <algorithm>
#include <optional>

#include "client-gba/game/dialog.h"
#include "client-gba/game/race.h"
#include "client-gba/game/screens.h"
#include "client-gba/game/session.h"
#include "client-gba/hardware/serial.h"
#include "client-gba/view/sound.h"
#include "client-gba/view/text.h"

namespace framelock::gba {
namespace {

using link::Presence;
using sim::Button;

enum Setting : int { level_setting, tuning_setting, delay_setting, setting_count };

constexpr int first_seat_row = 5;
constexpr int first_item_row = 10;
constexpr int hint_row = 16;

// This is too large for the stack.
constinit std::optional<link::Station> linked_station;

class LobbyScreen {
 public:
  LobbyScreen(const Catalog& catalog, link::Station& station, std::size_t& pack_index,
              std::uint32_t& input_delay)
      : catalog_(catalog), station_(station), pack_index_(pack_index), input_delay_(input_delay) {
    select(pack_index);
  }

  bool run() {
    for (Keys keys; station_.game() == nullptr;) {
      draw();
      next_frame();
      probe.screen = Screen::lobby;
      probe.players_ready = lobby().ready_players();
      keys.poll();
      if (keys.pressed(Button::b) && has_menu()) return false;
      if (is_in_charge()) obey(keys);
      station_.update(std::nullopt);
      const std::optional<std::uint16_t> choice = lobby().choice();
      if (station_.game() == nullptr && choice && *choice != choice_) select(*choice);
    }
    return true;
  }

 private:
  const link::Lobby& lobby() const { return station_.lobby(); }
  bool is_in_charge() const { return station_.seat() == 0U && !lobby().is_refereed(); }
  bool has_menu() const { return catalog_.boot() == Boot::menu || catalog_.boot() == Boot::play; }
  bool has_pack() const { return choice_ < catalog_.size(); }

  void select(std::size_t choice) {
    choice_ = static_cast<std::uint16_t>(choice);
    if (has_pack()) pack_index_ = choice;
    const sim::Rules& rules = catalog_[pack_index_].pack.rules;
    station_.select(choice_, has_pack() ? &rules : nullptr);
    draw_preview(catalog_[pack_index_]);
  }

  void obey(const Keys& keys) {
    if (keys.pressed(Button::start)) return station_.start(input_delay_);
    cursor_.move(keys);
    const int way = keys.step(Button::left, Button::right);
    if (way == 0) return;
    play_sound(Sound::cursor);
    switch (cursor_.index()) {
      case level_setting: return select(catalog_.step_level(pack_index_, way));
      case tuning_setting: return select(catalog_.step_tuning(pack_index_, way));
      default:
        input_delay_ = std::clamp(static_cast<int>(input_delay_) + way, 0, link::max_input_delay);
    }
  }

  void draw() const {
    clear_text();
    print_headline(1, "LINK", Ink::bright);
    draw_panel(first_seat_row - 1, 28, 15);
    for (std::size_t seat = 0; seat < sim::max_players; ++seat) draw_seat(seat);
    draw_settings();
    print_centred(hint_row, hint(), Ink::bright);
    if (has_menu()) print_centred(hint_row + 1, "B: MENU", Ink::faint);
  }

  void draw_seat(std::size_t seat) const {
    const int row = first_seat_row + static_cast<int>(seat);
    const Presence presence = lobby().presence(seat);
    print(4, row, player_name(seat), presence == Presence::absent ? Ink::faint : Ink::plain);
    if (presence != Presence::absent && seat == station_.seat()) print(7, row, "YOU");
    switch (presence) {
      case Presence::absent: return print(12, row, "-", Ink::faint);
      case Presence::choosing: return print(12, row, "CONNECTED");
      case Presence::differs: return print(12, row, "PACK DIFFERS", Ink::bad);
      case Presence::ready: return print(12, row, "READY", Ink::good);
    }
  }

  void draw_settings() const {
    const sim::Pack& pack = catalog_[pack_index_].pack;
    const auto draw_item = [&](Setting item, std::string_view label, std::string_view value) {
      const int row = first_item_row + 2 * item;
      if (is_in_charge()) {
        cursor_.draw(item, label);
        draw_setting(row, value);
      } else {
        print(4, row, label);
        print(12, row, clipped(value, 15));
      }
    };
    draw_item(level_setting, "LEVEL", has_pack() ? pack.level_name : "NOT IN THIS ROM");
    draw_item(tuning_setting, "TUNING", has_pack() ? pack.tuning_name : "");
    if (is_in_charge()) draw_item(delay_setting, "DELAY", Line().add_number(input_delay_));
  }

  std::string_view hint() const {
    for (std::size_t seat = 0; seat < sim::max_players; ++seat) {
      if (lobby().presence(seat) == Presence::differs) return "ALL NEED THE SAME ROM";
    }
    if (lobby().ready_players() == 0 || lobby().is_refereed()) return "WAITING FOR PLAYERS";
    return is_in_charge() ? "PRESS START" : "WAITING FOR P1 TO START";
  }

  const Catalog& catalog_;
  link::Station& station_;
  std::size_t& pack_index_;
  std::uint32_t& input_delay_;
  std::uint16_t choice_ = 0;  // the parent's, which may be past the end of this catalog
  Cursor cursor_{setting_count, 3, first_item_row};
};

}  // namespace

std::size_t play_linked(const Catalog& catalog, std::size_t pack_index) {
  link::Station& station = linked_station.emplace(catalog.start());
  const Serial serial(station.port());
  // A script is played with no delay, so that it puts rollback to the test.
  std::uint32_t input_delay = catalog.boot() == Boot::link_scripted ? 0 : link::cable_input_delay;
  while (LobbyScreen(catalog, station, pack_index, input_delay).run()) {
    race(catalog, station, pack_index);
    station.return_to_lobby();
  }
  return pack_index;
}

}  // namespace framelock::gba
