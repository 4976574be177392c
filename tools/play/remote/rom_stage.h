#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "net/rollback/linked_set.h"
#include "net/rollback/plan.h"
#include "tools/play/recording_file.h"
#include "tools/play/remote/stage.h"
#include "tools/verify/import/linked_rom.h"

namespace framelock::play {

// This thread's CPU time. By the wall's clock, another program's moment of work would pass for a
// costly game.
protocol::Time thread_time();

// All the consoles of a user's ROM, on their cable.
class RomStage final : public Stage, public rollback::LinkedSet {
 public:
  struct Options {
    std::size_t heard_seat = 0;
    std::vector<std::size_t> drawn_seats = {};
    bool follows_save = false;  // of the seat that is heard
  };

  // It plays the set-up and times some frames, which can take seconds.
  RomStage(const importer::LinkedRom& rom, std::span<const std::string> saves, Options options);

  rollback::Hashes run_frame(std::uint32_t frame, const sim::Pads& pads, bool is_shown) override;
  void save(std::size_t slot) override;
  void load(std::size_t slot) override;
  protocol::Time frame_cost() const override { return frame_cost_; }

  // Call it for each frame once that is final. Returns how the game has crashed by then, if it has.
  std::optional<std::string> confirm(std::uint32_t frame, const sim::Pads& pads);

  // Empty if no tick has been recorded.
  std::optional<Take> take_so_far() const;

  // The save RAM that it follows, as of the last recorded frame. Empty before that.
  std::string_view recorded_save() const {
    return recorded_save_ ? *recorded_save_ : std::string_view();
  }

  std::span<const std::uint32_t> picture(std::size_t seat) const override {
    return consoles_->picture(seat);
  }
  std::vector<std::int16_t> take_sound() override { return std::exchange(sound_, {}); }
  void record_to(std::uint32_t frame) override;

 private:
  // A crash on a guessed frame is taken back with it.
  struct Crash {
    std::uint32_t frame = 0;
    std::string text;
  };

  struct Slot {
    machines::Bytes snapshot;
    std::optional<Crash> crash;
  };

  // Frames between which it does not change share one.
  using SaveRam = std::shared_ptr<const std::string>;

  struct Outcome {
    importer::Ticks ticks{};
    SaveRam save;
  };

  struct Unrecorded {
    std::uint32_t frame = 0;
    sim::Pads pads{};
    Outcome outcome;
  };

  void time_first_frames();
  SaveRam read_save();

  Options options_;
  formats::Scenario scenario_;
  std::unique_ptr<machines::LiveMachine> consoles_;
  std::optional<Crash> crash_;
  std::array<Slot, rollback::max_depth + 1> slots_;
  std::array<Outcome, std::size_t{2} * rollback::max_depth> outcomes_;  // a ring, by frame
  SaveRam latest_save_;
  std::vector<std::int16_t> sound_;
  protocol::Time frame_cost_{};
  protocol::Time save_cost_{};
  std::deque<Unrecorded> unrecorded_;
  importer::TickedPads recorded_;
  SaveRam recorded_save_;
};

}  // namespace framelock::play
