// Consoles on a cable cannot wait for each other at their sync points: one may be ticks ahead, and
// the other may need what it sends. So the one that is ahead plays the announced buttons. When
// those turn out wrong, all go back to a moment at which none had guessed.

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "tools/base/error.h"
#include "tools/machines/rom/live_rom.h"
#include "tools/machines/rom/rom_machine.h"

namespace framelock::machines {
namespace {

constexpr std::uint32_t frames_between_anchors = 8;
constexpr std::size_t max_ticks_ahead = 36'000;

// A snapshot of the consoles between two video frames.
struct Anchor {
  explicit Anchor(const RomRunner& runner) : video_frame(runner.console(0).video_frame()) {
    for (std::size_t seat = 0; seat < runner.seats(); ++seat) {
      fewest_ticks = std::min(fewest_ticks, runner.ticks(seat));
      most_ticks = std::max(most_ticks, runner.ticks(seat));
    }
    runner.save(snapshot);
  }

  void restore(RomRunner& runner) const {
    emulator::ByteView bytes = snapshot;
    runner.load(bytes);
  }

  std::uint32_t video_frame;
  std::uint32_t fewest_ticks = UINT32_MAX;
  std::uint32_t most_ticks = 0;
  Bytes snapshot;
};

// The buttons that a replay has announced, by tick. No button is held after their end.
class Forecast {
 public:
  Forecast() = default;
  Forecast(std::uint32_t first, std::span<const formats::Hold> holds) : first_(first) {
    for (const formats::Hold& hold : holds) runs_.push_back({first += hold.frames, hold.pads});
    runs_.push_back({UINT32_MAX, {}});
  }

  std::optional<sim::Pads> pads(std::uint32_t tick) const {
    if (runs_.empty() || tick < first_) return std::nullopt;
    return std::ranges::upper_bound(runs_, tick, {}, &Run::end)->pads;
  }

 private:
  struct Run {
    std::uint32_t end;
    sim::Pads pads;
  };

  std::uint32_t first_ = 0;
  std::vector<Run> runs_;
};

class LinkedMachine final : public RomMachine, public Lookahead {
 public:
  explicit LinkedMachine(TunedPointer game)
      : RomMachine(std::move(game)), anchor_(runner_), coming_rows_(runner_.seats()) {
    play_to_rows();
    begin_trace();
  }

  void announce(std::span<const formats::Hold> holds) override {
    forecast_ = Forecast(given_.end(), holds);
    has_guessed_wrong_ = true;
  }

  void write_watch(std::size_t seat, std::size_t column, std::int64_t raw) override {
    given_.add_write(seat, column, raw);
    has_guessed_wrong_ = true;
    play_to_rows();
  }

  // It starts from the last frame that holds no guess, which does not depend on where the anchors
  // fell.
  std::unique_ptr<LiveMachine> go_live() override {
    go_back();
    Anchor start = anchor_;
    for (Anchor next = anchor_; next.most_ticks <= given_.end(); next = Anchor(runner_)) {
      start = std::move(next);
      run_frame();
    }
    return start_live(runner_.game(), start.snapshot, given_);
  }

 private:
  void advance(const sim::Pads& pads) override {
    if (pads != planned(given_.end())) {
      forecast_ = {};
      has_guessed_wrong_ = true;
    }
    given_.add(pads);
    for (auto& rows : coming_rows_) {
      if (!rows.empty()) rows.pop_front();
    }
    play_to_rows();
  }

  ScreenCapture::Moment moment() const override {
    return {anchor_.snapshot, given_.end(), [this](RomRunner& runner, std::size_t seat) {
              given_.make_writes(runner, seat);
              return planned(runner.ticks(seat))[seat];
            }};
  }

  void play_to_rows() {
    if (has_guessed_wrong_) go_back();
    while (std::ranges::any_of(coming_rows_, &std::deque<RomRow>::empty)) {
      move_anchor();
      run_frame();
    }
    for (std::size_t seat = 0; seat < rows_.size(); ++seat)
      rows_[seat] = coming_rows_[seat].front();
  }

  sim::Pads planned(std::uint32_t tick) const {
    return tick < given_.end() ? given_.pads(tick)
                               : forecast_.pads(tick).value_or(given_.last_pads());
  }

  void run_frame() {
    std::optional<std::string> refusal;
    runner_.run_frame([&](std::size_t seat) {
      if (auto why = given_.make_writes(runner_, seat)) refusal = std::move(why);
      if (runner_.ticks(seat) >= given_.end())
        runner_.read(seat, coming_rows_[seat].emplace_back());
      return planned(runner_.ticks(seat))[seat];
    });
    if (refusal) throw InputError(*refusal);
    runner_.check();
    for (std::size_t seat = 0; seat < rows_.size(); ++seat) {
      if (coming_rows_[seat].size() <= max_ticks_ahead) continue;
      throw Fault(fmt::format(
          R"({} on console {} is {} ticks ahead of another; try tick = "keys-once" or "frame")",
          runner_.rom().file().rom.path.string(), seat + 1, max_ticks_ahead));
    }
  }

  void go_back() {
    anchor_.restore(runner_);
    next_anchor_.reset();
    for (auto& rows : coming_rows_) rows.clear();
    has_guessed_wrong_ = false;
  }

  void move_anchor() {
    if (next_anchor_ && next_anchor_->most_ticks <= given_.end()) {
      anchor_ = *std::exchange(next_anchor_, std::nullopt);
      given_.forget_before(anchor_.fewest_ticks);
    }
    const std::uint32_t frames = runner_.console(0).video_frame() - anchor_.video_frame;
    if (!next_anchor_ && frames >= frames_between_anchors) next_anchor_.emplace(runner_);
  }

  void save_consoles(Bytes& bytes) const override {
    emulator::put_vector(bytes, anchor_.snapshot);
    emulator::put(bytes, anchor_.video_frame, anchor_.fewest_ticks, anchor_.most_ticks);
    given_.save(bytes);
  }

  void load_consoles(emulator::ByteView& snapshot) override {
    emulator::take_vector(snapshot, anchor_.snapshot);
    emulator::take(snapshot, anchor_.video_frame, anchor_.fewest_ticks, anchor_.most_ticks);
    given_.load(snapshot);
    has_guessed_wrong_ = true;
  }

  InputQueue given_;
  Forecast forecast_;
  Anchor anchor_;                                // which holds no guess
  std::optional<Anchor> next_anchor_;            // once its guesses have proved right
  std::vector<std::deque<RomRow>> coming_rows_;  // each seat's, from the present one on
  bool has_guessed_wrong_ = false;
};

}  // namespace

std::unique_ptr<RomMachine> start_linked_machine(TunedPointer game) {
  return std::make_unique<LinkedMachine>(std::move(game));
}

}  // namespace framelock::machines
