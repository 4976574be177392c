#include "tools/play/window/play.h"

#include <fmt/core.h>

#include <thread>
#include <utility>

#include "tools/play/real_time.h"
#include "tools/play/window/controls.h"
#include "tools/play/window/speaker.h"
#include "tools/play/window/window.h"

namespace framelock::window {
namespace {

constexpr int frames_between_file_checks = 6;

class Frontend {
 public:
  explicit Frontend(play::LiveGame& game)
      : game_(game), window_(game.consoles().size()), controls_(game.consoles().size()) {}

  void run() {
    play::FrameClock clock;
    for (std::uint64_t turn = 0; play::told_to_stop == 0 && obey_requests(); ++turn) {
      if (turn % frames_between_file_checks == 0 && game_.files_changed()) restart();
      if (!frozen_ || screen() == gba::Screen::booting) run_frame();
      game_.recording_file().autosave([&] { return game_.recorder().take_so_far(); });
      window_.set_title(title());
      for (std::size_t seat = 0; seat < game_.consoles().size(); ++seat) {
        window_.draw(seat, game_.consoles()[seat].picture());
      }
      window_.present();
      std::this_thread::sleep_until(clock.next());
    }
  }

 private:
  gba::Screen screen() { return game_.console().probe().screen; }

  // False once the user has asked to quit.
  bool obey_requests() {
    while (const auto request = controls_.poll()) {
      switch (*request) {
        case Request::quit: return false;
        case Request::freeze: frozen_ = !frozen_; break;
        case Request::restart: restart(); break;
        case Request::full_screen: window_.toggle_full_screen(); break;
        case Request::advance:
          if (std::exchange(frozen_, true)) run_frame();
          break;
        default: break;
      }
    }
    return true;
  }

  void run_frame() {
    game_.run_frame(controls_.take_pads());
    speaker_.play(game_.consoles().take_sound());
  }

  void restart() {
    const auto error = game_.restart();
    fmt::print(stderr, "{}\n", error.value_or("restarted"));
    // An error takes a few frames to reach the screen.
    if (error) frozen_ = false;
  }

  std::string title() {
    if (frozen_) {
      const std::uint32_t worlds = game_.console().probe().worlds_published;
      return fmt::format("framelock: frozen at frame {}", std::max(worlds, 1U) - 1);
    }
    switch (screen()) {
      case gba::Screen::error: return "framelock: error";
      case gba::Screen::menu: return "framelock: menu";
      case gba::Screen::playing: return "framelock: playing";
      case gba::Screen::paused: return "framelock: paused";
      case gba::Screen::won: return "framelock: won";
      case gba::Screen::lobby: return "framelock: lobby";
      default: return "framelock";
    }
  }

  play::LiveGame& game_;
  Window window_;
  Speaker speaker_;
  Controls controls_;
  bool frozen_ = false;
};

}  // namespace

void play(play::LiveGame& game, const std::filesystem::path& record) {
  play::catch_stop_signals();
  Frontend frontend(game);
  fmt::print(stderr, "{}; P freezes, N steps a frame, R restarts, Esc quits\n",
             describe_keys(game.consoles().size()));
  game.recording_file().open(record);
  frontend.run();
  game.recording_file().finish(game.recorder().take_so_far());
}

}  // namespace framelock::window
