#include "tools/play/window/play_remote.h"

#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/play/remote/watched_game.h"
#include "tools/play/window/controls.h"
#include "tools/play/window/speaker.h"
#include "tools/play/window/window.h"

namespace framelock::window {
namespace {

constexpr int frames_between_titles = 15;
constexpr int frames_of_bad_news = 150;

// The others play on, so there is no freezing. False once the user has asked to quit.
bool obey_requests(Controls& controls, Window& window, play::RoomSession& visit) {
  while (const auto request = controls.poll()) {
    if (*request == Request::quit) return false;
    if (*request == Request::full_screen) window.toggle_full_screen();
    if (*request == Request::restart) visit.go_back_to_room();
  }
  return true;
}

std::optional<std::string> attend(play::RoomSession& visit, Window& window) {
  const Speaker speaker;
  Controls controls;
  // After a failure the window stays for long enough to read the console's message.
  for (int frame = 0, failed_for = 0; failed_for < frames_of_bad_news; ++frame) {
    if (play::told_to_stop != 0 || !obey_requests(controls, window, visit)) break;
    if (visit.is_over() && !visit.failure()) break;
    if (visit.is_over()) ++failed_for;
    visit.run_frame(controls.take_pad());
    speaker.play(visit.take_sound());
    if (frame % frames_between_titles == 0) window.set_title(visit.title());
    for (std::size_t screen = 0; screen < visit.screens(); ++screen) {
      if (const auto picture = visit.picture(screen); !picture.empty())
        window.draw(screen, picture);
    }
    window.present();
  }
  visit.finish();
  return visit.failure();
}

bool has_display() try {
  const Window trial;
  return true;
} catch (const InputError&) {
  return false;
}

}  // namespace

std::optional<std::string> play_remote(const play::SeatSetup& setup) {
  play::catch_stop_signals();
  Window window;
  play::RemoteGame game(setup);
  fmt::print(stderr, "{}; {}Esc leaves\n", describe_keys(1),
             setup.visit.rom != nullptr ? "R goes back to the room; " : "");
  return attend(game, window);
}

std::optional<std::string> watch_remote(play::VisitSetup setup, const std::string& code) {
  play::catch_stop_signals();
  setup.draws = has_display();
  play::WatchedGame game(setup, code);
  if (setup.draws) {
    Window window(game.screens());
    return attend(game, window);
  }
  fmt::print(stderr, "there is no display, so nothing is shown\n");
  while (!game.is_over() && play::told_to_stop == 0) game.run_frame({});
  game.finish();
  return game.failure();
}

}  // namespace framelock::window
