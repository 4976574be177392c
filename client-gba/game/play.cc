#include "client-gba/game/dialog.h"
#include "client-gba/game/screens.h"
#include "client-gba/game/session.h"
#include "client-gba/view/text.h"

namespace framelock::gba {
namespace {

// The first choice means "carry on": resume after a pause, and the next level after a win.
enum Choice : int { carry_on, restart, quit, choice_count };

// The world stands still while the player chooses.
Choice ask(Session& session, std::string_view carry_on_label, auto draw_heading) {
  Cursor cursor(choice_count, 9, 10);
  for (Keys keys;;) {
    session.draw();
    draw_heading();
    cursor.draw(carry_on, carry_on_label);
    cursor.draw(restart, "RESTART");
    cursor.draw(quit, "MENU");
    next_frame();
    keys.poll();
    cursor.move(keys);
    if (keys.confirmed()) break;
  }
  wait_for_release();
  return static_cast<Choice>(cursor.index());
}

Choice pause(Session& session) {
  session.save();
  probe.screen = Screen::paused;
  return ask(session, "RESUME", [] {
    print_headline(5, "PAUSED", Ink::plain);
    draw_panel(8, 16, 9);
  });
}

Choice celebrate(Session& session) {
  // This is long enough that a jump meant for the game does not answer the question.
  constexpr int frames_of_cheering = 45;
  const auto draw_headline = [] { print_headline(2, "UNLOCKED", Ink::bright); };
  session.save();
  probe.screen = Screen::won;
  for (int frame = 0; frame < frames_of_cheering; ++frame) {
    session.draw();
    draw_headline();
    next_frame();
  }
  const sim::Player player = session.world().player(0);
  return ask(session, "NEXT LEVEL", [&] {
    draw_headline();
    draw_panel(5, 20, 12);
    print(7, 6, Line().add("TIME    ").add_time(player.won_frame), Ink::good);
    print(7, 8, Line().add("DEATHS  ").add_number(player.deaths), Ink::good);
  });
}

void play_frame(Session& session, sim::Pad pad) {
  ++probe.pads_taken;
  session.advance({pad});
  session.draw();
  session.finish_frame();
}

Choice play_level(const Catalog& catalog, std::size_t pack_index) {
  Session session(catalog, {.pack_index = pack_index});
  while (session.world().player(0).status != sim::Status::won) {
    probe.screen = Screen::playing;
    const sim::Pad pad = read_keypad();
    if (!pad.held(sim::Button::start)) {
      play_frame(session, pad);
    } else if (const Choice choice = pause(session); choice != carry_on) {
      return choice;
    }
  }
  return celebrate(session);
}

}  // namespace

std::size_t play_alone(const Catalog& catalog, std::size_t pack_index) {
  for (;;) {
    const Choice choice = play_level(catalog, pack_index);
    if (choice == quit) return pack_index;
    if (choice == carry_on) pack_index = catalog.step_level(pack_index, 1);
  }
}

void play_scripted(const Catalog& catalog) {
  Session session(catalog, {.pack_index = catalog.first_pack()});
  probe.screen = Screen::playing;
  for (;;) play_frame(session, read_keypad());
}

}  // namespace framelock::gba
