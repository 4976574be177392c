#include "tools/play/remote/rom_stage.h"

#include <algorithm>
#include <ctime>

namespace framelock::play {
namespace {

// The frames over which the cost is averaged.
constexpr int smoothing = 32;

}  // namespace

protocol::Time thread_time() {
  timespec spent{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
  return std::chrono::duration_cast<protocol::Time>(std::chrono::seconds(spent.tv_sec) +
                                                    std::chrono::nanoseconds(spent.tv_nsec));
}

RomStage::RomStage(const importer::LinkedRom& rom, std::span<const std::string> saves,
                   Options options)
    : options_(std::move(options)),
      scenario_(rom.scenario_with(saves)),
      consoles_(rom.switch_on(saves)),
      recorded_(saves.size()) {
  time_first_frames();
}

void RomStage::time_first_frames() {
  save(0);
  const protocol::Time began = thread_time();
  for (std::uint32_t frame = 1; frame <= smoothing; ++frame) run_frame(frame, {}, false);
  frame_cost_ = (thread_time() - began) / smoothing;
  load(0);
}

rollback::Hashes RomStage::run_frame(std::uint32_t frame, const sim::Pads& pads, bool is_shown) {
  const protocol::Time began = thread_time();
  for (std::size_t seat = 0; seat < consoles_->seats(); ++seat) {
    consoles_->set_drawn(seat, is_shown && std::ranges::count(options_.drawn_seats, seat) > 0);
  }
  try {
    if (!crash_) consoles_->run_frame([&](std::size_t seat, std::uint32_t) { return pads[seat]; });
  } catch (const machines::Fault& fault) {
    crash_ = {frame, fault.what()};
  }
  outcomes_[frame % outcomes_.size()] = {importer::ticks_of(*consoles_), read_save()};
  std::vector<std::int16_t> sound = consoles_->take_sound(options_.heard_seat);
  if (is_shown) sound_ = std::move(sound);

  rollback::Hashes hashes{};
  for (std::size_t seat = 0; seat < consoles_->seats() && !crash_; ++seat) {
    hashes[seat] = consoles_->hash(seat);
  }
  frame_cost_ += (thread_time() - began + save_cost_ - frame_cost_) / smoothing;
  return hashes;
}

// A game that has crashed may have written anything there.
RomStage::SaveRam RomStage::read_save() {
  if (!options_.follows_save || crash_) return nullptr;
  const std::vector<std::uint8_t> chip = consoles_->save_ram(options_.heard_seat);
  const std::string_view bytes(reinterpret_cast<const char*>(chip.data()), chip.size());
  if (!latest_save_ || *latest_save_ != bytes) latest_save_ = std::make_shared<std::string>(bytes);
  return latest_save_;
}

void RomStage::save(std::size_t slot) {
  const protocol::Time began = thread_time();
  slots_[slot].crash = crash_;
  slots_[slot].snapshot.clear();
  if (!crash_) consoles_->save(slots_[slot].snapshot);
  save_cost_ += (thread_time() - began - save_cost_) / smoothing;
}

void RomStage::load(std::size_t slot) {
  crash_ = slots_[slot].crash;
  if (!crash_) consoles_->load(slots_[slot].snapshot);
}

std::optional<std::string> RomStage::confirm(std::uint32_t frame, const sim::Pads& pads) {
  unrecorded_.push_back({frame, pads, outcomes_[frame % outcomes_.size()]});
  return crash_ && crash_->frame <= frame ? std::optional(crash_->text) : std::nullopt;
}

void RomStage::record_to(std::uint32_t frame) {
  for (; !unrecorded_.empty() && unrecorded_[0].frame <= frame; unrecorded_.pop_front()) {
    const auto& [ticks, save] = unrecorded_[0].outcome;
    recorded_.add(unrecorded_[0].pads, ticks);
    if (save) recorded_save_ = save;
  }
}

std::optional<Take> RomStage::take_so_far() const {
  formats::ReplayDraft draft{
      .scenario = scenario_, .comment = "Recorded by framelock-gba.", .holds = recorded_.holds()};
  return draft.holds.empty() ? std::nullopt : std::optional(Take{std::move(draft)});
}

}  // namespace framelock::play
