#pragma once

// The screens share these helpers.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "client-gba/game/catalog.h"
#include "client-gba/hardware/system.h"
#include "client-gba/view/text.h"
#include "sim/pad.h"

namespace framelock::gba {

// Shows the canvas at the vertical blank. Returns the frames since the last call, which is 1
// unless the work in between ran late.
std::uint32_t next_frame();

// Reads the keypad, and tells fresh presses from held buttons.
class Keys {
 public:
  void poll();

  sim::Pad held() const { return now_; }
  bool pressed(sim::Button button) const { return now_.held(button) && !before_.held(button); }
  bool confirmed() const { return pressed(sim::Button::a) || pressed(sim::Button::start); }

  // Returns 1 for a press of `forward`, -1 for one of `back`, or 0.
  int step(sim::Button back, sim::Button forward) const {
    return int{pressed(forward)} - int{pressed(back)};
  }

 private:
  sim::Pad now_ = read_keypad();
  sim::Pad before_;
};

// Waits so that the press that leaves a menu is not a jump or a pause as well.
void wait_for_release();

// A cursor highlights one of a column of choices, which are two rows apart.
class Cursor {
 public:
  Cursor(int count, int column, int row) : count_(count), column_(column), row_(row) {}

  int index() const { return index_; }
  void move(const Keys& keys);
  void draw(int index, std::string_view label, bool enabled = true) const;

 private:
  int count_;
  int column_;
  int row_;
  int index_ = 0;
};

// Draws the value of a choice that left and right change.
void draw_setting(int row, std::string_view value);

// Puts the start of a level behind a menu, and loads its core.
void draw_preview(const Catalog::Entry& entry);

Line player_name(std::size_t seat);

[[noreturn]] void show_error(std::string_view message);

}  // namespace framelock::gba
