#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "tools/formats/stretch.h"
#include "tools/gba/emulator/console_group.h"
#include "tools/play/real_time.h"
#include "tools/play/window/controls.h"
#include "tools/play/window/play.h"
#include "tools/play/window/speaker.h"
#include "tools/play/window/window.h"

namespace framelock::window {
namespace {

using formats::frames_per_second;

// A linker takes a while to finish its file.
constexpr int frames_between_reloads = 20;

class Projectionist {
 public:
  explicit Projectionist(play::PlaySession& showing)
      : showing_(showing), window_(seats()), controls_(seats()) {}

  void run(std::uint32_t first_frame) {
    if (first_frame > 0) theatre().seek(theatre().tape().untraced_ticks() + first_frame);
    play::FrameClock clock;
    for (std::uint64_t turn = 0; play::told_to_stop == 0 && obey_requests(); ++turn) {
      if (turn % frames_between_reloads == 0 && showing_.files_changed()) reload(theatre().ticks());
      if (!is_frozen_) run_frame();
      showing_.recording_file().autosave([&] { return showing_.take_so_far(); });
      tell_of_trouble();
      window_.set_title(title());
      for (std::size_t seat = 0; seat < seats(); ++seat) {
        window_.draw(seat, theatre().machine().picture(seat));
      }
      window_.present();
      std::this_thread::sleep_until(clock.next());
    }
  }

 private:
  play::ReplayPlayer& theatre() { return showing_.theatre(); }
  std::size_t seats() { return theatre().machine().seats(); }

  // A replay that nobody has touched stops at its end, where a recording goes on.
  bool has_ended() { return !showing_.is_played_by_user() && theatre().is_at_end(); }

  // False once the user has asked to quit.
  bool obey_requests() {
    while (const auto request = controls_.poll()) {
      switch (*request) {
        case Request::quit: return false;
        case Request::freeze: is_frozen_ = !is_frozen_; break;
        case Request::restart: reload(0); break;
        case Request::full_screen: window_.toggle_full_screen(); break;
        case Request::advance:
          if (std::exchange(is_frozen_, true)) run_frame();
          break;
        case Request::step_back:
          if (std::exchange(is_frozen_, true)) skip(-1);
          break;
        case Request::skip_back: skip(-std::int64_t{frames_per_second}); break;
        case Request::skip_on: skip(frames_per_second); break;
        case Request::leap_back: skip(-10 * std::int64_t{frames_per_second}); break;
        case Request::leap_on: skip(10 * std::int64_t{frames_per_second}); break;
        case Request::to_start: theatre().seek(theatre().tape().untraced_ticks()); break;
        case Request::to_end: theatre().seek(theatre().tape().length()); break;
      }
    }
    return true;
  }

  void skip(std::int64_t ticks) {
    theatre().seek(std::max<std::int64_t>(theatre().ticks() + ticks, 0));
  }

  void run_frame() {
    const sim::Pads held = controls_.take_pads();
    if (held != sim::Pads{}) showing_.take_over();
    if (has_ended()) return;
    theatre().run_frame(held);
    std::vector<std::int16_t> sound = theatre().machine().take_sound(0);
    for (std::size_t seat = 1; seat < seats(); ++seat) {
      emulator::mix_in(sound, theatre().machine().take_sound(seat));
    }
    speaker_.play(sound);
  }

  // A replay comes back to where it was, so that a fix can be seen at once.
  void reload(std::uint32_t ticks) {
    const auto error = showing_.reload();
    fmt::print(stderr, "{}\n", error.value_or("restarted"));
    if (!error) theatre().seek(ticks);
  }

  void tell_of_trouble() {
    const auto& fault = theatre().fault();
    const auto trouble =
        fault ? std::optional<std::string>(fault->what()) : theatre().machine().complaint();
    if (std::exchange(is_in_trouble_, trouble.has_value()) || !trouble) return;
    fmt::print(stderr, "frame {}: {}\n", frame(), *trouble);
    for (const std::string& line : fault ? fault->log : std::vector<std::string>()) {
      fmt::print(stderr, "  {}\n", line);
    }
  }

  std::int64_t frame() {
    return std::int64_t{theatre().ticks()} - theatre().tape().untraced_ticks();
  }

  std::string title() {
    const play::InputTrack& tape = theatre().tape();
    const std::uint32_t last = tape.length(0) - tape.untraced_ticks();
    if (theatre().fault()) return fmt::format("framelock: crashed at frame {}", frame());
    if (has_ended()) return fmt::format("framelock: ended at frame {}", frame());
    if (is_frozen_) return fmt::format("framelock: frozen at frame {} of {}", frame(), last);
    if (theatre().is_at_end()) return "framelock: playing";
    const auto clock = [](std::int64_t frames) {
      const std::int64_t seconds = std::max<std::int64_t>(frames, 0) / frames_per_second;
      return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    };
    return fmt::format("framelock: replaying, {} of {}", clock(frame()), clock(last));
  }

  play::PlaySession& showing_;
  Window window_;
  Speaker speaker_;
  Controls controls_;
  bool is_frozen_ = false;
  bool is_in_trouble_ = false;
};

}  // namespace

void show(play::PlaySession& showing, std::uint32_t first_frame,
          const std::filesystem::path& record) {
  play::catch_stop_signals();
  Projectionist projectionist(showing);
  fmt::print(
      stderr,
      "{}; P freezes, N and comma step a frame, [ and ] skip a second, any button takes over, "
      "R restarts, Esc quits\n",
      describe_keys(showing.theatre().machine().seats()));
  showing.recording_file().open(record);
  projectionist.run(first_frame);
  showing.recording_file().finish(showing.take_so_far());
}

}  // namespace framelock::window
