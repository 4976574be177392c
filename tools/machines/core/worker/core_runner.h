#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tools/machines/core/protocol.h"
#include "tools/machines/core/worker/fenced_state.h"
#include "tools/machines/core/worker/library.h"
#include "tools/machines/core/worker/regions.h"

namespace framelock::machines::worker {

// Calls a core's `start` and `tick`. The fork server sets it up, and each worker plays its own
// copy.
class CoreRunner {
 public:
  // The library must outlive it.
  CoreRunner(const Library& library, bool uses_rand);
  CoreRunner(const CoreRunner&) = delete;
  CoreRunner& operator=(const CoreRunner&) = delete;

  const FencedState& state() const { return state_; }
  const Regions& snapshot() const { return snapshot_; }

  // `image` is from CoreLevel::image.
  void set_level(std::uint32_t players, std::span<const std::uint8_t> image);
  void set_columns(std::span<const ipc::Range> view, std::vector<ipc::Range> uncovered);

  void start(const ipc::SharedMemory& shared);
  void play(const ipc::SharedMemory& shared);

 private:
  void tick(const ipc::Pads& pads);
  void check_padding() const;
  std::optional<std::uint32_t> untraced_change() const;

  const FramelockCore& core_;
  FencedState state_;
  ipc::Pads last_pads_{};
  Regions snapshot_;
  Regions view_;

  // These are read-only, since a write to either would escape the snapshots.
  process::Mapping tuning_;
  std::optional<process::Mapping> level_;
  FramelockRules rules_{};

  std::vector<ipc::Range> uncovered_;
  std::vector<std::uint8_t> state_at_start_;
};

}  // namespace framelock::machines::worker
