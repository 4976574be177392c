#include <fmt/core.h>

#include "tools/window/controls.h"
#include "tools/window/play.h"
#include "tools/window/speaker.h"
#include "tools/window/window.h"

namespace framelock::window {
namespace {

constexpr int frames_between_titles = 15;
constexpr int frames_of_bad_news = 150;

std::string title(live::RemoteGame& game) {
  const client::Client& client = game.client();
  if (client.is_over()) return "framelock: disconnected";
  const std::size_t player = client.table().terms.seat + 1;
  if (client.table().started) return fmt::format("framelock: player {}, {}", player, game.status());
  return fmt::format("framelock: room {}, ping {} ms", client.code(), client.ping_ms());
}

// The others play on, so there is no freezing or restarting. False once the user has asked to quit.
bool obey_requests(Controls& controls, Window& window) {
  while (const auto request = controls.poll()) {
    if (*request == Request::quit) return false;
    if (*request == Request::full_screen) window.toggle_full_screen();
  }
  return true;
}

}  // namespace

std::optional<std::string> play_remote(const live::RemoteSetup& setup) {
  live::catch_stop_signals();
  Window window;
  const Speaker speaker;
  Controls controls;
  live::RemoteGame game(setup);
  fmt::print(stderr, "{}; Esc leaves\n", describe_keys(1));

  // After a failure the window stays for long enough to read the console's message.
  for (int frame = 0, failed_for = 0; failed_for < frames_of_bad_news; ++frame) {
    const client::Phase phase = game.client().phase();
    if (live::told_to_stop != 0 || phase == client::Phase::done || !obey_requests(controls, window))
      break;
    if (phase == client::Phase::failed) ++failed_for;
    game.run_frame(controls.take_pad());
    speaker.play(game.console().take_sound());
    if (frame % frames_between_titles == 0) window.set_title(title(game));
    window.draw(0, game.console().picture());
    window.present();
  }
  return game.finish();
}

}  // namespace framelock::window
