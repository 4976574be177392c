#include "client-gba/game/race.h"

#include <algorithm>

#include "client-gba/game/dialog.h"
#include "client-gba/game/session.h"
#include "client-gba/view/sound.h"
#include "client-gba/view/text.h"

namespace framelock::gba {
namespace {

using link::Ending;
using sim::Button;

constexpr int frames_per_count = 32;
constexpr int countdown_frames = 3 * frames_per_count;
constexpr std::uint32_t patient_frames = 30;  // of a stall, before the screen explains it
constexpr int frames_of_farewell = 90;

class Race {
 public:
  Race(const Catalog& catalog, link::Station& station, std::size_t pack_index)
      : station_(station),
        game_(*station.game()),
        scripted_(catalog.boot() == Boot::link_scripted),
        countdown_(scripted_ ? 0 : countdown_frames),
        session_(catalog, {.pack_index = pack_index,
                           .player_count = static_cast<int>(game_.terms().player_count),
                           .seat = game_.terms().seat}) {}

  void run() {
    for (Keys keys; !game_.departure();) {
      probe.screen = countdown_ > 0  ? Screen::countdown
                     : is_finished() ? Screen::won
                                     : Screen::playing;
      keys.poll();
      if (!scripted_ && wants_out(keys)) return;
      update(keys.held());
      draw();
      session_.finish_frame();
    }
    session_.save();
    if (!is_finished() || game_.departure()->ending != Ending::left) explain(*game_.departure());
  }

 private:
  // Uses the confirmed world, so that a wrong guess never announces a winner.
  bool has_won(std::size_t seat) const {
    return session_.world().player(seat).status == sim::Status::won;
  }

  bool is_finished() const {
    for (std::size_t seat = 0; seat < game_.terms().player_count; ++seat) {
      if (!has_won(seat) && !game_.is_dropped(seat)) return false;
    }
    return true;
  }

  bool wants_out(const Keys& keys) const {
    return keys.pressed(Button::start) && (is_finished() || keys.held().held(Button::select));
  }

  void update(sim::Pad pad) {
    if (countdown_ > 0 && countdown_ % frames_per_count == 0) play_sound(Sound::cursor);
    station_.update(countdown_ > 0 ? std::nullopt : std::optional(pad));
    countdown_ = std::max(countdown_ - 1, 0);

    const link::Rollback& rollback = game_.rollback();
    while (session_.world().frame() < rollback.confirmed()) {
      const std::uint32_t frame = session_.world().frame() + 1;
      session_.confirm(rollback.played_with(frame), game_.state(frame));
    }
    probe.pads_taken = game_.pads_taken();
    probe.world_address = reinterpret_cast<std::uintptr_t>(game_.world().bytes().data());
    probe.rollback_depth = game_.stats().depth;
    probe.stalled_frames = game_.stats().stalls + game_.stats().rests;
  }

  void draw() {
    session_.draw(game_.world());
    print_centred(0, player_name(game_.terms().seat), Ink::bright);
    if (countdown_ > 0) {
      draw_panel(5, 14, 3);
      print_centred(6, Line().add("GO IN ").add_number(countdown_ / frames_per_count + 1),
                    Ink::bright);
    }
    if (has_won(game_.terms().seat)) draw_results();
    draw_notice();
  }

  void draw_results() const {
    const sim::AnyWorld& world = session_.world();
    const auto count = static_cast<int>(world.player_count());
    draw_panel(3, 22, count + (is_finished() ? 4 : 2));
    for (int seat = 0; seat < count; ++seat) {
      const std::uint32_t time = world.player(seat).won_frame;
      print(6, 4 + seat, player_name(seat));
      if (!has_won(seat)) {
        print(10, 4 + seat, game_.is_dropped(seat) ? "LEFT" : "RACING", Ink::faint);
        continue;
      }
      int ahead = 0;
      for (int other = 0; other < count; ++other) {
        ahead += int{has_won(other) && world.player(other).won_frame < time};
      }
      constexpr std::array<std::string_view, sim::max_players> places{"1ST", "2ND", "3RD", "4TH"};
      print(10, 4 + seat, Line().add(places[ahead]).add("  ").add_time(time),
            ahead == 0 ? Ink::good : Ink::plain);
    }
    if (is_finished()) print_centred(5 + count, "PRESS START", Ink::bright);
  }

  void draw_notice() const {
    constexpr int row = screen_rows - 2;  // the text layer's margin cuts the last one off
    if (game_.stats().waiting > patient_frames) {
      const Line name = player_name(game_.rollback().slowest_seat());
      return print_centred(row, Line().add("WAITING FOR ").add(name), Ink::bright);
    }
    Line gone;
    for (std::size_t seat = 0; seat < game_.terms().player_count; ++seat) {
      if (game_.is_dropped(seat) && !has_won(seat)) gone.add(player_name(seat)).add(" ");
    }
    if (!std::string_view(gone).empty()) print_centred(row, gone.add("LEFT"));
  }

  // Keeps telling the other consoles that the game is over while it explains why.
  void explain(const link::Departure& departure) {
    const bool is_fault = departure.ending != Ending::left;
    Keys keys;
    for (int frame = 0; is_fault ? scripted_ || !keys.confirmed() : frame < frames_of_farewell;
         ++frame) {
      station_.update(std::nullopt);
      session_.draw(game_.world());
      draw_departure(departure);
      next_frame();
      probe.screen = departure.ending == Ending::desync ? Screen::desync : Screen::link_lost;
      keys.poll();
    }
  }

  static void draw_departure(const link::Departure& departure) {
    if (departure.ending == Ending::left) {
      draw_panel(8, 24, 3);
      return print_centred(9, "A PLAYER HAS LEFT");
    }
    const bool is_desync = departure.ending == Ending::desync;
    print_headline(5, is_desync ? "DESYNC" : "LINK LOST", Ink::bad);
    draw_panel(8, 26, 5);
    print_centred(9, is_desync ? "THE CONSOLES DISAGREE" : "CHECK THE CONNECTION");
    print_centred(11, "PRESS START", Ink::bright);
  }

  link::Station& station_;
  const link::LinkedGame& game_;
  bool scripted_;
  int countdown_;
  Session session_;
};

}  // namespace

void race(const Catalog& catalog, link::Station& station, std::size_t pack_index) {
  Race(catalog, station, pack_index).run();
}

}  // namespace framelock::gba
