#pragma once

// A request to a worker takes as long as hundreds of ticks. So the worker plays a batch of frames
// ahead and leaves a record of each, and a step only moves on to the next record.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tools/machines/core/fork_server.h"
#include "tools/machines/interfaces.h"
#include "tools/machines/machine.h"

namespace framelock::machines {

class RemoteCore {
 public:
  // Both arguments must outlive it. Throws a Fault if the core's `start` fails.
  RemoteCore(ForkServer& server, std::span<const std::uint8_t> tuning);

  // These give the present frame's record, and where each field lies in it.
  const std::uint8_t* record() const { return record_; }
  bool has_views() const { return has_views_; }
  std::span<const sim::StateField> fields() const {
    return has_views_ ? layout_.fields_in_view : layout_.fields;
  }

  // These holds will be played for certain, so each frame's record is only a view.
  void plan_replay(std::span<const formats::Hold> holds);
  // These holds may not all be played, so each frame's record is a snapshot to go on from.
  void plan_guess(std::span<const formats::Hold> holds);

  void step(const sim::Pads& pads) {
    if (records_ahead_ == 0 || pads != hold_.pads || hold_.frames == 0) [[unlikely]] {
      prepare_step(pads);
    }
    --hold_.frames;
    --records_ahead_;
    record_ = next_record_;
    next_record_ += record_size();
  }

  void play_branches(std::span<const Branch> branches, const BranchPlayer& play);
  void finish();

  // Each is valid until the next call that is not const.
  std::span<const std::uint8_t> snapshot();
  std::uint8_t* edit();

  void load(std::span<const std::uint8_t> snapshot);

  std::optional<std::uint32_t> untraced_change() const { return mailbox().untraced_change; }

 private:
  // Some frames of a branch.
  struct Leg {
    std::size_t branch = 0;
    const std::uint8_t* snapshot = nullptr;
    std::uint32_t frames = 0;
  };

  struct GiveBack {
    void operator()(WorkerProcess* worker) const {
      server->give_back(std::unique_ptr<WorkerProcess>(worker));
    }
    ForkServer* server;
  };

  ipc::Mailbox& mailbox() const { return worker_->shared().mailbox(); }
  std::size_t record_size() const { return has_views_ ? layout_.view_size : layout_.snapshot_size; }

  void start_worker();
  [[noreturn]] void fail(const Death& death, std::string_view where) const;

  void set_plan(std::span<const formats::Hold> holds);
  bool plans(const sim::Pads& pads);
  void prepare_step(const sim::Pads& pads);
  void play_ahead();
  void settle();
  void replay_to_present();

  void begin_batch(bool wants_views);
  std::uint32_t add_run(const std::uint8_t* snapshot, const sim::Pads& pads, std::uint32_t frames);
  void play_batch();

  void play_out(std::vector<Leg>& legs, std::span<const Branch> branches, const BranchPlayer& play);
  std::size_t play_legs(std::span<const Leg> legs, std::span<const Branch> branches,
                        const BranchPlayer& play, std::vector<Leg>& next, Bytes& next_snapshots);

  ForkServer& server_;
  const CoreLayout& layout_;
  std::span<const std::uint8_t> tuning_;
  std::unique_ptr<WorkerProcess, GiveBack> worker_;

  // The plan is what is left of one hold, and then these, from the last to the first.
  formats::Hold hold_;
  std::vector<formats::Hold> later_holds_;
  bool is_in_replay_ = false;
  bool may_guess_;

  // This is the present frame's snapshot if `record_` points to it, or else the one before the
  // batch.
  Bytes snapshot_;
  const std::uint8_t* record_ = nullptr;
  bool is_worker_in_step_ = true;  // with `snapshot_`, or else with the batch's last record

  // These describe the batch.
  bool has_views_ = false;
  std::size_t input_size_ = 0;
  std::uint32_t frames_asked_ = 0;
  std::uint32_t frame_capacity_ = 0;
  const std::uint8_t* last_input_ = nullptr;  // where the last snapshot in the input came from
  const std::uint8_t* next_record_ = nullptr;
  std::uint32_t records_ahead_ = 0;
  std::optional<Death> death_;  // in the frame after those
};

}  // namespace framelock::machines
