#include "tools/play/desktop/desktop.h"

#include <fmt/core.h>

#include <csignal>
#include <ctime>
#include <future>

namespace framelock::play {
namespace {

volatile std::sig_atomic_t has_stop_signal = 0;

void catch_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(signal, [](int) { has_stop_signal = 1; });
  }
}

// Gives the moments of 59.7275 frames a second.
class FrameClock {
 public:
  using Clock = std::chrono::steady_clock;

  Clock::time_point next() {
    return due_ = std::max(due_ + frame_time, Clock::now() - longest_catch_up);
  }

 private:
  static constexpr Clock::duration frame_time = std::chrono::nanoseconds(
      std::nano::den * emulator::cycles_per_frame / emulator::cycles_per_second);
  // After a longer hitch the game carries on, and does not race to catch up.
  static constexpr Clock::duration longest_catch_up = 4 * frame_time;

  Clock::time_point due_ = Clock::now();
};

}  // namespace

std::optional<std::string> Desktop::run(Session& session, const LoopOptions& options) {
  catch_stop_signals();
  // After a failure the window stays for long enough to read the console's message.
  int frames_to_linger = options.has_window ? 150 : 0;
  bool is_quitting = false;
  for (FrameClock clock;;) {
    if (options.has_window && !devices_ && session.screens() > 0) {
      devices_.emplace(session.screens(), options.local_players);
      if (!options.help.empty()) tell(describe_keys(options.local_players) + "; " + options.help);
    }
    is_quitting = pass_requests(session) || is_quitting;
    if (session.is_over() && (is_quitting || !session.failure() || frames_to_linger-- == 0)) break;
    session.update();
    present(session);

    const FrameClock::Clock::time_point due = clock.next();
    if (options.sockets == nullptr) {
      std::this_thread::sleep_until(due);
    } else {
      options.sockets->wait_until(std::chrono::duration_cast<Time>(due.time_since_epoch()),
                                  *session.listener());
    }
  }
  session.finish();
  files_.finish();
  return session.failure();
}

ComingGame Desktop::load_in_background(std::function<LoadedGame()> load) {
  std::packaged_task<LoadedGame()> job([this, load = std::move(load)] {
    LoadedGame game = load();
    game.frame_cost = time_first_frames(*game.machine, *this);
    return game;
  });
  const auto result = std::make_shared<std::future<LoadedGame>>(job.get_future());
  jobs_.emplace_back(std::move(job));
  return [result]() -> std::optional<LoadedGame> {
    if (result->wait_for(Time{}) != std::future_status::ready) return std::nullopt;
    return result->get();
  };
}

// Returns whether the user has asked to quit.
bool Desktop::pass_requests(Session& session) {
  bool quits = has_stop_signal != 0;
  while (devices_ && !quits) {
    const std::optional<Request> request = devices_->controls.poll();
    if (!request) break;
    if (request == Request::full_screen) devices_->window.toggle_full_screen();
    quits = request == Request::quit;
    if (!quits) session.request(*request);
  }
  if (quits) session.request(Request::quit);
  return quits;
}

void Desktop::present(Session& session) {
  if (!devices_) return;
  devices_->speaker.play(session.take_sound());
  // A room's figures would be a blur if they changed on every frame.
  if (titles_.is_due(now())) devices_->window.set_title(session.title());
  for (std::size_t screen = 0; screen < session.screens(); ++screen) {
    const std::span<const std::uint32_t> picture = session.picture(screen);
    if (!picture.empty()) devices_->window.draw(screen, picture);
  }
  devices_->window.present();
}

Time Desktop::cpu_time() const {
  timespec spent{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
  return std::chrono::duration_cast<Time>(std::chrono::seconds(spent.tv_sec) +
                                          std::chrono::nanoseconds(spent.tv_nsec));
}

void Desktop::tell(std::string_view line) { fmt::print(stderr, "{}\n", line); }

void Desktop::report(std::string_view line) {
  fmt::print("{}\n", line);
  std::fflush(stdout);
}

bool has_display() try {
  const Window trial;
  return true;
} catch (const InputError&) {
  return false;
}

}  // namespace framelock::play
