#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tools/gba/emulator/observer.h"
#include "tools/machines/loader/loader.h"

namespace framelock::observe {

// The first time that an instruction went one of its ways.
struct Hit {
  enum Way : std::uint8_t { went_on = 1, jumped = 2, skipped = 4 };

  std::uint32_t address = 0;
  Way way = went_on;
  std::uint32_t frame = 0;  // 0 before the trace
  std::uint8_t seat = 0;    // which only a LoggedPlay fills in
};

// Logs which instructions a console runs, in the order in which it first does.
class CodeLog final : public emulator::Observer {
 public:
  Needs needs() const override { return {.runs = true}; }
  void on_run(const emulator::InstructionRun& run) override;

  void set_frame(std::uint32_t frame) { frame_ = frame; }

  std::span<const Hit> hits() const { return hits_; }
  // Keeps so many hits. The others are logged again if they happen again.
  void truncate(std::size_t count);

 private:
  std::vector<std::uint8_t> ways_;  // for each halfword of code
  std::vector<Hit> hits_;
  std::uint32_t frame_ = 0;
};

struct LoggedPlay {
  std::vector<Hit> hits;
  std::optional<machines::Fault> fault;  // which ended it early
};

// These log one seat, or with none, all of them. They throw InputError.

// Logs the frames of a replay, with those before its trace, but not its set-up.
LoggedPlay log_replay(const machines::Playable& playable, std::optional<std::size_t> seat = {});
// Logs what comes before every replay of a game: its start-up, and then its set-ups.
LoggedPlay log_setup(const machines::GamePointer& game, std::optional<std::size_t> seat = {});

}  // namespace framelock::observe
