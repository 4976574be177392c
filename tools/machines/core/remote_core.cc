#include "tools/machines/core/remote_core.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace framelock::machines {
using formats::Hold;
using ipc::Run;

RemoteCore::RemoteCore(ForkServer& server, std::span<const std::uint8_t> tuning)
    : server_(server),
      layout_(server.layout()),
      tuning_(tuning),
      worker_(server.borrow().release(), {&server}),
      // A wrong guess would leave its mark on whatever the snapshots miss.
      may_guess_(server.library().is_self_contained),
      snapshot_(layout_.snapshot_size),
      record_(snapshot_.data()) {
  start_worker();
  std::copy_n(worker_->shared().output(), layout_.snapshot_size, snapshot_.begin());
}

void RemoteCore::start_worker() {
  if (!worker_->can_renew()) worker_.reset(server_.borrow().release());
  if (const auto death = worker_->start(tuning_)) fail(*death, "in start");
}

void RemoteCore::finish() {
  if (!worker_->is_running()) return;
  settle();
  is_worker_in_step_ = false;
  if (const auto death = worker_->finish()) fail(*death, "as it was unloaded");
}

void RemoteCore::fail(const Death& death, std::string_view where) const {
  Fault fault(
      fmt::format("{} {} {}{}", server_.library().path.string(), death.what, where,
                  death.offset ? fmt::format(", at {:#x} for addr2line", *death.offset) : ""));
  fault.is_slow = death.is_hang;
  throw std::move(fault);
}

void RemoteCore::plan_replay(std::span<const Hold> holds) {
  set_plan(holds);
  is_in_replay_ = true;
}

void RemoteCore::plan_guess(std::span<const Hold> holds) {
  if (may_guess_ && !is_in_replay_ && !holds.empty() && !plans(holds[0].pads)) set_plan(holds);
}

void RemoteCore::set_plan(std::span<const Hold> holds) {
  settle();
  hold_ = {};
  later_holds_.assign(holds.rbegin(), holds.rend());
}

// Returns whether the plan has another frame, and that frame has these pads.
bool RemoteCore::plans(const sim::Pads& pads) {
  for (; hold_.frames == 0 && !later_holds_.empty(); later_holds_.pop_back()) {
    hold_ = later_holds_.back();
  }
  return hold_.frames > 0 && hold_.pads == pads;
}

void RemoteCore::prepare_step(const sim::Pads& pads) {
  if (!plans(pads)) {
    set_plan({});
    hold_ = {1, pads};
  }
  if (records_ahead_ == 0 && !death_) play_ahead();
  if (records_ahead_ > 0) return;
  has_views_ = has_views_ && record_ != snapshot_.data();
  fail(*death_, "in tick");
}

void RemoteCore::play_ahead() {
  settle();
  begin_batch(is_in_replay_);
  // Playing more would waste more time, if the guess is wrong, than asking again would take.
  constexpr std::uint32_t longest_guess = 600;
  if (!is_in_replay_) frame_capacity_ = std::min(frame_capacity_, longest_guess);
  add_run(is_worker_in_step_ ? nullptr : snapshot_.data(), hold_.pads, hold_.frames);
  for (std::size_t i = later_holds_.size(); i-- > 0;) {
    const Hold& hold = later_holds_[i];
    if (add_run(nullptr, hold.pads, hold.frames) < hold.frames) break;
  }
  play_batch();
}

// Makes `snapshot_` that of the present frame, and forgets any records after it.
void RemoteCore::settle() {
  const bool has_overshot = records_ahead_ > 0 || death_;
  if (record_ != snapshot_.data()) {
    if (has_views_ && has_overshot) replay_to_present();
    // A snapshot follows the last view.
    std::copy_n(has_views_ ? next_record_ : record_, layout_.snapshot_size, snapshot_.begin());
    record_ = snapshot_.data();
  }
  is_worker_in_step_ = is_worker_in_step_ && !has_overshot;
  has_views_ = false;
  records_ahead_ = 0;
  death_.reset();
}

// A view is too little to go on from, so the batch is played again as far as it was read.
void RemoteCore::replay_to_present() {
  const std::vector runs(mailbox().runs.begin(), mailbox().runs.begin() + mailbox().run_count);
  const auto frames =
      static_cast<std::uint32_t>((next_record_ - worker_->shared().output()) / layout_.view_size);
  // A caller that wants one snapshot is likely to want more.
  is_in_replay_ = false;
  begin_batch(true);
  frame_capacity_ = frames;
  for (const Run& run : runs) {
    add_run(frames_asked_ == 0 ? snapshot_.data() : nullptr, std::bit_cast<sim::Pads>(run.pads),
            run.frames);
  }
  play_batch();
  if (death_) fail(*death_, "in tick");
  next_record_ += frames * layout_.view_size;
}

std::span<const std::uint8_t> RemoteCore::snapshot() {
  if (has_views_) settle();
  return {record_, layout_.snapshot_size};
}

std::uint8_t* RemoteCore::edit() {
  settle();
  is_worker_in_step_ = false;
  return snapshot_.data();
}

void RemoteCore::load(std::span<const std::uint8_t> snapshot) {
  std::ranges::copy(snapshot, snapshot_.begin());
  record_ = snapshot_.data();
  set_plan({});
  is_worker_in_step_ = is_in_replay_ = false;
  // A caller that loads a snapshot already relies on snapshots being whole.
  may_guess_ = true;
}

void RemoteCore::begin_batch(bool wants_views) {
  if (!worker_->is_running()) start_worker();
  mailbox().wants_views = has_views_ = wants_views;
  mailbox().run_count = frames_asked_ = input_size_ = 0;
  last_input_ = nullptr;
  const std::size_t room = worker_->shared().capacity() - (wants_views ? layout_.snapshot_size : 0);
  frame_capacity_ = room / record_size();
}

// With no snapshot it goes on from the run before. Returns how many of the frames had room.
std::uint32_t RemoteCore::add_run(const std::uint8_t* snapshot, const sim::Pads& pads,
                                  std::uint32_t frames) {
  ipc::Mailbox& batch = mailbox();
  Run run{.frames = std::min(frames, frame_capacity_ - frames_asked_),
          .pads = std::bit_cast<ipc::Pads>(pads)};
  if (run.frames == 0 || batch.run_count == batch.runs.size()) return 0;
  if (snapshot != nullptr) {
    // There is room for it, as each run's output is at least as large.
    if (std::exchange(last_input_, snapshot) != snapshot) {
      std::memcpy(worker_->shared().input() + input_size_, snapshot, layout_.snapshot_size);
      input_size_ += layout_.snapshot_size;
    }
    run.snapshot = input_size_ - layout_.snapshot_size;
  }
  batch.runs[batch.run_count++] = run;
  frames_asked_ += run.frames;
  return run.frames;
}

void RemoteCore::play_batch() {
  death_ = worker_->play();
  is_worker_in_step_ = !death_;
  next_record_ = worker_->shared().output();
  // A death after the last frame is given to that frame.
  records_ahead_ =
      death_ ? std::min(mailbox().frames_played.load(), frames_asked_ - 1) : frames_asked_;
}

void RemoteCore::play_branches(std::span<const Branch> branches, const BranchPlayer& play) {
  later_holds_.clear();
  is_in_replay_ = false;
  // Each branch that is under way keeps a snapshot, so only so many are played at once.
  const std::size_t most_legs = worker_->shared().capacity() / layout_.snapshot_size;
  std::vector<Leg> legs;
  for (std::size_t i = 0; i < branches.size(); ++i) {
    legs.push_back({i, branches[i].snapshot.data(), branches[i].likely_frames});
    if (legs.size() == most_legs || i + 1 == branches.size()) play_out(legs, branches, play);
  }
  record_ = snapshot_.data();
}

// Branches that want more after one leg play a longer one, until none is left.
void RemoteCore::play_out(std::vector<Leg>& legs, std::span<const Branch> branches,
                          const BranchPlayer& play) {
  std::vector<Leg> next;
  for (Bytes snapshots, next_snapshots; !legs.empty(); next.clear(), next_snapshots.clear()) {
    for (std::span<const Leg> rest = legs; !rest.empty();) {
      rest = rest.subspan(play_legs(rest, branches, play, next, next_snapshots));
    }
    legs.swap(next);
    snapshots.swap(next_snapshots);
    for (std::size_t i = 0; i < legs.size(); ++i) {
      legs[i].snapshot = &snapshots[i * layout_.snapshot_size];
    }
  }
}

// Plays as many legs as fit in one batch, and returns how many that was.
std::size_t RemoteCore::play_legs(std::span<const Leg> legs, std::span<const Branch> branches,
                                  const BranchPlayer& play, std::vector<Leg>& next,
                                  Bytes& next_snapshots) {
  begin_batch(false);
  std::size_t count = 0;
  for (const Leg& leg : legs) {
    const std::uint32_t added = add_run(leg.snapshot, branches[leg.branch].pads, leg.frames);
    count += added > 0 ? 1 : 0;
    if (added < leg.frames) break;
  }
  play_batch();
  const std::uint8_t* const output = next_record_;
  const std::uint32_t played = records_ahead_;
  for (std::uint32_t first = 0, done = 0; const Leg& leg : legs.first(count)) {
    const std::uint32_t frames = std::min(leg.frames, frames_asked_ - first);
    hold_ = {frames, branches[leg.branch].pads};
    record_ = leg.snapshot;
    next_record_ = output + first * layout_.snapshot_size;
    records_ahead_ = played - first;
    if (play(leg.branch, frames)) {
      next.push_back({leg.branch, nullptr, 2 * frames});
      next_snapshots.insert(next_snapshots.end(), record_, record_ + layout_.snapshot_size);
    }
    ++done;
    first += frames;
    if (first > played) return done;
  }
  return count;
}

}  // namespace framelock::machines
