#pragma once

#include <array>
#include <memory>
#include <vector>

#include "tools/machines/interfaces.h"
#include "tools/machines/live_machine.h"
#include "tools/machines/machine.h"
#include "tools/machines/rom/rom_runner.h"
#include "tools/machines/rom/screen_capture.h"

namespace framelock::machines {

// This holds what a lone console and linked ones share: the present rows, and what follows from
// them.
class RomMachine : public Machine,
                   public Display,
                   public Debugger,
                   public Observable,
                   public StateStruct {
 public:
  explicit RomMachine(TunedPointer game);

  void step(const sim::Pads& pads) final;
  formats::Value read(std::size_t seat, std::size_t column) const final;
  void read_row(std::size_t seat, std::span<formats::Value> row) const final;
  std::vector<std::string> finish() final;
  Screen screen(std::size_t seat) final;
  Bytes state_bytes() const final;
  const emulator::Target& console(std::size_t seat) const final { return runner_.console(seat); }
  TickTime last_tick(std::size_t seat) const final;
  std::string source_of(std::size_t seat, std::string_view column) const final;
  void observe(std::size_t seat, emulator::Observer* observer) final {
    runner_.consoles()[seat].observe(observer);
  }
  void begin_trace() final;
  void write(std::size_t seat, std::size_t column, std::int64_t raw) final;
  void save(Bytes& bytes) const final;
  void load(std::span<const std::uint8_t> snapshot) final;
  void dump(Bytes& bytes) const final { save_consoles(bytes); }

  const RomRunner& runner() const { return runner_; }

 protected:
  // Plays a tick, and leaves its results in `rows_`.
  virtual void advance(const sim::Pads& pads) = 0;

  virtual void write_watch(std::size_t seat, std::size_t column, std::int64_t raw) = 0;
  virtual ScreenCapture::Moment moment() const = 0;

  // These hold the runner, or enough to rebuild it. The consoles' bytes must come first.
  virtual void save_consoles(Bytes& bytes) const = 0;
  virtual void load_consoles(emulator::ByteView& snapshot) = 0;

  const sim::Pads& last_pads() const { return memory_.pads; }

  RomRunner runner_;
  std::vector<RomRow> rows_;  // for each seat

 private:
  struct Memory {
    std::array<Budget, sim::max_players> before_trace{};
    std::array<std::uint32_t, sim::max_players> lag_streak{};  // the late ticks in a row
    sim::Pads pads{};
    // This counts from the start of the trace, for each seat. Its type leaves the struct no
    // padding.
    std::array<std::uint16_t, sim::max_players> has_hidden_lag{};
  };

  void note_row(std::size_t seat, const Budget& last);
  void check_lag_shows(std::size_t seat, std::string_view column) const;

  Memory memory_;
  std::optional<std::vector<std::size_t>> never_read_;  // the watches, once a frame is played
  std::array<FirstBad, sim::max_players> first_bad_;    // of the trace
  mutable Bytes whole_snapshot_;
  std::optional<ScreenCapture> capture_;
  std::vector<Screen> screens_;  // of the present rows, once they have been asked for
};

std::unique_ptr<RomMachine> start_single_machine(TunedPointer game);
std::unique_ptr<RomMachine> start_linked_machine(TunedPointer game);

}  // namespace framelock::machines
