#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "tools/machines/loader/loader.h"
#include "tools/machines/timeline.h"

namespace framelock::observe {

// Plays known inputs on a ROM's consoles. Unlike a Playhead it never guesses a button, so an
// observer sees each instruction once. It counts ticks from its own start.
class Rerun {
 public:
  struct Options {
    bool from_power_on = false;  // and so through the set-up
    bool can_rewind = false;
  };

  // The game must have a Display. Throws InputError, or a Fault of the set-up.
  Rerun(const machines::Playable& playable, Options options);
  Rerun(std::unique_ptr<machines::LiveMachine> machine, machines::InputTrack track);
  Rerun(const Rerun&) = delete;
  Rerun& operator=(const Rerun&) = delete;

  machines::Timeline& timeline() { return *timeline_; }
  emulator::ConsoleGroup& consoles() const { return timeline_->machine().consoles(); }

  std::uint32_t length() const { return length_; }
  // These are the ticks before the replay's frame 1.
  std::uint32_t untraced_ticks() const { return track_.untraced_ticks(); }
  // Returns the ticks up to the end of a frame. Throws InputError if the replay ends before it.
  std::uint32_t ticks_after(std::uint32_t frame) const;

  // It is called when a console stands at a sync point after so many ticks. It may change that
  // console's observer, and must not throw.
  using SyncHandler = std::function<void(std::size_t seat, std::uint32_t ticks)>;

  // Plays until each console has been at its sync point after so many ticks. It runs whole video
  // frames, so the handler may be told of later ticks too. Throws a Fault.
  void play_to(std::uint32_t ticks, const SyncHandler& handler = {}) {
    run_to(ticks, handler, /*is_kept=*/true);
  }
  // Does the same for a handler that changes the game, so that only `rewind` may follow.
  void try_to(std::uint32_t ticks, const SyncHandler& handler) {
    run_to(ticks, handler, /*is_kept=*/false);
  }

  // Goes to some moment before a console's sync point after so many ticks.
  void rewind(std::size_t seat, std::uint32_t ticks) { timeline_->rewind(seat, ticks); }
  // Does that for every console, but only as far as need be.
  void rewind_all(std::uint32_t ticks);

  // Plays the tick that ends after so many, which for 0 is the start-up, with an observer on one
  // console. Each function is called at the sync point on its side of the tick. Throws a Fault.
  void observe_tick(std::size_t seat, std::uint32_t ticks, emulator::Observer& observer,
                    const std::function<void()>& on_start = {},
                    const std::function<void()>& on_end = {});

 private:
  void run_to(std::uint32_t ticks, const SyncHandler& handler, bool is_kept);
  void start(std::unique_ptr<machines::LiveMachine> machine, bool can_rewind);

  std::filesystem::path replay_;
  machines::InputTrack track_;
  std::uint32_t length_ = 0;                   // the track itself grows as it is played past this
  std::optional<machines::Fault> last_fault_;  // of the `wait` that cut the track short
  std::optional<machines::Timeline> timeline_;
};

// Sets a console's observer, and takes it away again when it ends.
class Observation {
 public:
  explicit Observation(emulator::Console& console) : console_(console) {}
  ~Observation() { end(); }
  Observation(const Observation&) = delete;
  Observation& operator=(const Observation&) = delete;

  void begin(emulator::Observer& observer) { console_.observe(&observer); }
  void end() { console_.observe(nullptr); }

 private:
  emulator::Console& console_;
};

}  // namespace framelock::observe
