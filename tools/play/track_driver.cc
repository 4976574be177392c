#include <fmt/core.h>

#include <algorithm>

#include "tools/formats/stretch.h"
#include "tools/play/local_driver.h"
#include "tools/play/save_tracker.h"

namespace framelock::play {
namespace {

constexpr std::int64_t second = formats::frames_per_second;

std::string minutes_and_seconds(std::int64_t frames) {
  const std::int64_t seconds = std::max<std::int64_t>(frames, 0) / second;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

class TrackDriver final : public LocalDriver {
 public:
  TrackDriver(SessionState& state, TrackOptions options)
      : LocalDriver(state), files_(options.files), can_seek_(options.can_seek) {
    begin(files_.load());
    if (options.first_frame > 0) timeline_->seek(track().untraced_ticks() + options.first_frame);
  }

  void update() override {
    // A replay comes back to where it was, so that a fix can be seen at once.
    if (file_checks_.is_due(environment_.now()) && files_.have_changed())
      reload(timeline_->destination());
    if (timeline_->is_seeking()) {
      continue_seek();
    } else if (!is_frozen_) {
      run_frame();
    }
    tell_of_fault();
    if (autosaves_.is_due(environment_.now())) store_save(Environment::Copy::draft);
  }

  void finish() override { store_save(Environment::Copy::final); }

  void request(Request request) override {
    if (!can_seek_) return LocalDriver::request(request);
    switch (request) {
      case Request::step_back:
        if (std::exchange(is_frozen_, true)) skip(-1);
        return;
      case Request::skip_back: return skip(-second);
      case Request::skip_on: return skip(second);
      case Request::leap_back: return skip(-10 * second);
      case Request::leap_on: return skip(10 * second);
      case Request::to_start: return timeline_->seek(track().untraced_ticks());
      case Request::to_end: return timeline_->seek(track().length());
      default: return LocalDriver::request(request);
    }
  }

  std::string title() const override {
    const std::uint32_t last = track().length(0) - track().untraced_ticks();
    if (timeline_->machine().consoles().has_crashed())
      return fmt::format("crashed at frame {}", frame());
    if (timeline_->is_seeking()) return "seeking";
    if (has_ended()) return fmt::format("ended at frame {}", frame());
    if (is_frozen_) return fmt::format("frozen at frame {} of {}", frame(), last);
    if (timeline_->is_at_end()) return "playing";
    return fmt::format("replaying, {} of {}", minutes_and_seconds(frame()),
                       minutes_and_seconds(last));
  }

 private:
  const machines::InputTrack& track() const { return recorder_.track(); }
  std::int64_t frame() const { return std::int64_t{timeline_->ticks()} - track().untraced_ticks(); }

  // A replay that nobody has touched stops at its end, where a recording goes on.
  bool has_ended() const { return !is_played_by_user_ && timeline_->is_at_end(); }

  void begin(LoadedTrack loaded) {
    if (is_played_by_user_) recorder_.end_take();
    is_played_by_user_ = !loaded.is_replay;
    recorder_.begin_take(std::move(loaded.scenario), std::move(loaded.track));
    timeline_.emplace(std::move(loaded.machine), recorder_.track(),
                      machines::Timeline::Options{.keeps_keyframes = can_seek_});
    save_ = loaded.kept_save ? std::optional(SaveTracker(*loaded.kept_save)) : std::nullopt;
  }

  void restart() override { reload(0); }

  // If a file is bad, the game plays on as it was.
  void reload(std::uint32_t tick) try {
    begin(files_.load());
    if (can_seek_) timeline_->seek(tick);
    environment_.tell("restarted");
  } catch (const std::runtime_error& error) {
    environment_.tell(error.what());
  }

  void skip(std::int64_t ticks) {
    timeline_->seek(std::max<std::int64_t>(timeline_->destination() + ticks, 0));
  }

  void continue_seek() {
    for (FrameBudget budget(environment_); timeline_->is_seeking() && budget.take_frame();)
      timeline_->continue_seek();
  }

  void run_frame() override {
    // A step that follows a seek is taken from where that seek ends.
    continue_seek();
    if (timeline_->is_seeking()) return;
    const sim::Pads held = environment_.take_pads();
    if (held != sim::Pads{}) take_over();
    if (!has_ended()) timeline_->run_frame(held);
  }

  // What the user had played beyond this tick stays as an earlier take.
  void take_over() {
    if (is_played_by_user_ && !timeline_->is_at_end()) recorder_.keep_take();
    is_played_by_user_ = true;
    timeline_->take_over();
  }

  void tell_of_fault() {
    const std::optional<machines::Fault> fault = timeline_->machine().fault();
    if (std::exchange(has_fault_, fault.has_value()) || !fault) return;
    environment_.tell(fmt::format("frame {}: {}", frame(), fault->what()));
    for (const std::string& line : fault->log) environment_.tell("  " + line);
  }

  void store_save(Environment::Copy copy) {
    const emulator::ConsoleGroup& consoles = timeline_->machine().consoles();
    // A game that has crashed may have written anything there.
    if (!save_ || consoles.has_crashed()) return;
    const emulator::Bytes chip = consoles[0].save_ram();
    save_->update({reinterpret_cast<const char*>(chip.data()), chip.size()});
    if (save_->has_progress()) environment_.store_save(save_->file(), copy);
  }

  GameFiles<LoadedTrack>& files_;
  bool can_seek_;
  std::optional<SaveTracker> save_;
  Interval autosaves_{autosave_interval};
  // A linker takes a while to finish its file.
  Interval file_checks_{std::chrono::milliseconds(333)};
  bool is_played_by_user_ = false;
  bool has_fault_ = false;
};

}  // namespace

std::unique_ptr<Driver> make_driver(SessionState& state, TrackOptions options) {
  return std::make_unique<TrackDriver>(state, options);
}

}  // namespace framelock::play
