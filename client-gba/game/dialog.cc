#include "client-gba/game/dialog.h"

#include "client-gba/game/session.h"
#include "client-gba/view/sound.h"
#include "client-gba/view/text.h"

namespace framelock::gba {

using sim::Button;

std::uint32_t next_frame() {
  static std::uint32_t last_shown = 0;
  present();
  continue_tune();
  const std::uint32_t before = last_shown;
  last_shown = vblank_count();
  return last_shown - before;
}

void Keys::poll() {
  before_ = now_;
  now_ = read_keypad();
}

void wait_for_release() {
  for (;;) {
    next_frame();
    const sim::Pad pad = read_keypad();
    if (!pad.held(Button::a) && !pad.held(Button::start)) return;
  }
}

void Cursor::move(const Keys& keys) {
  const int step = keys.step(Button::up, Button::down);
  if (step == 0) return;
  index_ = (index_ + count_ + step) % count_;
  play_sound(Sound::cursor);
}

void Cursor::draw(int index, std::string_view label, bool enabled) const {
  const bool chosen = index == index_;
  const int row = row_ + 2 * index;
  print(column_, row, chosen ? ">" : " ", Ink::bright);
  print(column_ + 1, row, label, !enabled ? Ink::faint : chosen ? Ink::bright : Ink::plain);
}

void draw_setting(int row, std::string_view value) {
  constexpr std::size_t width = 14;
  print(11, row, "<", Ink::faint);
  print(12 + static_cast<int>(width - clipped(value, width).size()) / 2, row,
        clipped(value, width));
  print(12 + width, row, ">", Ink::faint);
}

void draw_preview(const Catalog::Entry& entry) {
  const sim::Engine& engine = load_engine(entry.pack.rules);
  const Stage stage(engine, engine.start(1), 0, entry.look);
}

Line player_name(std::size_t seat) { return Line().add("P").add_number(seat + 1); }

void show_error(std::string_view message) {
  clear_text();
  print_headline(1, "ERROR", Ink::bad);
  draw_panel(4, screen_columns, screen_rows - 4);
  print_paragraph(1, 5, screen_columns - 2, screen_rows - 6, message);
  probe.screen = Screen::error;
  for (;;) next_frame();
}

}  // namespace framelock::gba
