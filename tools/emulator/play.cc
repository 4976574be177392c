#include "tools/emulator/play.h"

#include <fmt/core.h>

#include <chrono>
#include <csignal>
#include <thread>
#include <utility>

#include "tools/emulator/controls.h"
#include "tools/emulator/speaker.h"
#include "tools/emulator/window.h"
#include "tools/formats/file.h"
#include "tools/formats/text.h"

namespace framelock::emulator {
namespace {

using Clock = std::chrono::steady_clock;

// 59.7275 frames a second.
constexpr Clock::duration frame_time =
    std::chrono::nanoseconds(std::nano::den * gba::cycles_per_frame / Console::cycles_per_second);
// After a longer hitch the game carries on instead of racing to catch up.
constexpr Clock::duration longest_catch_up = 4 * frame_time;
constexpr int frames_between_file_checks = 6;

volatile std::sig_atomic_t told_to_stop = 0;

class Frontend {
 public:
  explicit Frontend(LiveGame& game) : game_(game) {}

  void run() {
    Clock::time_point due = Clock::now();
    for (std::uint64_t turn = 0; told_to_stop == 0 && obey_requests(); ++turn) {
      if (turn % frames_between_file_checks == 0 && game_.files_changed()) restart();
      if (!frozen_ || screen() == gba::Screen::booting) run_frame();
      window_.set_title(title());
      window_.show(game_.console().picture());
      due = std::max(due + frame_time, Clock::now() - longest_catch_up);
      std::this_thread::sleep_until(due);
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
      }
    }
    return true;
  }

  void run_frame() {
    game_.run_frame(controls_.take_pad());
    speaker_.play(game_.console().take_sound());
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
      default: return "framelock";
    }
  }

  LiveGame& game_;
  Window window_;
  Speaker speaker_;
  Controls controls_;
  bool frozen_ = false;
};

void save(const Recorder& recorder, const std::filesystem::path& path) {
  const auto& draft = recorder.recording();
  const std::string name = formats::printable(path.string());
  if (!draft) return fmt::print(stderr, "nothing was played, so {} was not written\n", name);
  draft->save(path);
  std::size_t frames = 0;
  for (const formats::Hold& hold : draft->holds) frames += hold.frames;
  fmt::print("wrote {}: {}\n", name, formats::counted(frames, "frame"));
}

}  // namespace

void play(LiveGame& game, const std::filesystem::path& record) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(signal, [](int) { told_to_stop = 1; });
  }
  Frontend frontend(game);
  // A path that cannot be written is refused now, not after the game.
  if (!record.empty()) const formats::AtomicFile trial(record);
  fmt::print(stderr,
             "arrows move, X or Space jumps, Enter is START; P freezes, N steps a frame, "
             "R restarts, Esc quits\n");
  frontend.run();
  if (!record.empty()) save(game.recorder(), record);
}

}  // namespace framelock::emulator
