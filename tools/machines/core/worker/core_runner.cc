#include "tools/machines/core/worker/core_runner.h"

#include <algorithm>
#include <cstring>

#include "tools/machines/core/worker/crash_handlers.h"
#include "tools/machines/core/worker/rand.h"

namespace framelock::machines::worker {
namespace {

std::size_t frames_of(std::span<const ipc::Run> runs) {
  std::size_t frames = 0;
  for (const ipc::Run& run : runs) frames += run.frames;
  return frames;
}

// A fresh worker would fault on each page that it writes, where a read maps sixteen.
void map_pages(const volatile std::uint8_t* first, std::size_t size) {
  for (std::size_t at = 0; at < size; at += process::Mapping::page_bytes) (void)first[at];
}

}  // namespace

CoreRunner::CoreRunner(const Library& library, bool uses_rand)
    : core_(library.core()),
      state_(core_.state_size),
      tuning_(core_.tuning_size + 1),
      state_at_start_(core_.state_size) {
  snapshot_.add(state_.bytes());
  for (const Region globals : library.globals()) snapshot_.add(globals);
  if (uses_rand) snapshot_.add(rand_state());
  snapshot_.add({reinterpret_cast<std::uint8_t*>(&last_pads_), sizeof last_pads_});
}

void CoreRunner::set_level(std::uint32_t players, std::span<const std::uint8_t> image) {
  std::uint8_t* const base = level_.emplace(image.size()).data();
  std::ranges::copy(image, base);
  const auto relocate = [base]<class Part>(const Part*& pointer) {
    auto* const part = reinterpret_cast<Part*>(base + reinterpret_cast<std::uintptr_t>(pointer));
    if (pointer != nullptr) pointer = part;
    return part;
  };
  FramelockLevel level = *reinterpret_cast<FramelockLevel*>(base);
  relocate(level.tiles);
  for (FramelockObject& object : std::span(relocate(level.objects), level.object_count)) {
    relocate(object.kind);
    relocate(object.path);
  }
  level_->make_read_only();
  rules_ = {players, tuning_.data(), level};
}

void CoreRunner::set_columns(std::span<const ipc::Range> view, std::vector<ipc::Range> uncovered) {
  view_ = snapshot_.select(view);
  uncovered_ = std::move(uncovered);
}

void CoreRunner::start(const ipc::SharedMemory& shared) {
  std::copy_n(shared.input(), core_.tuning_size, tuning_.data());
  tuning_.make_read_only();
  core_.start(state_.bytes().data(), &rules_);
  check_padding();
  std::ranges::copy(state_.bytes(), state_at_start_.begin());
  snapshot_.save(shared.output());
}

void CoreRunner::play(const ipc::SharedMemory& shared) {
  ipc::Mailbox& mailbox = shared.mailbox();
  const bool wants_views = mailbox.wants_views;
  std::uint8_t* output = shared.output();
  const std::span runs = std::span(mailbox.runs).first(mailbox.run_count);
  if (wants_views) map_pages(output, frames_of(runs) * view_.size());
  std::uint32_t played = 0;
  for (const ipc::Run& run : runs) {
    if (run.snapshot != ipc::Run::goes_on) snapshot_.load(shared.input() + run.snapshot);
    for (std::uint32_t left = run.frames; left > 0; --left) {
      tick(run.pads);
      output = (wants_views ? view_ : snapshot_).save(output);
      if (wants_views && !mailbox.untraced_change) mailbox.untraced_change = untraced_change();
      mailbox.frames_played.store(++played, std::memory_order_release);
    }
  }
  if (wants_views) snapshot_.save(output);
}

void CoreRunner::tick(const ipc::Pads& pads) {
  FramelockInput input;
  for (std::size_t seat = 0; seat < pads.size(); ++seat) {
    input.held[seat] = pads[seat];
    input.pressed[seat] = pads[seat] & ~last_pads_[seat];
  }
  last_pads_ = pads;
  core_.tick(state_.bytes().data(), &rules_, &input);
  check_padding();
}

void CoreRunner::check_padding() const {
  if (!state_.is_near_padding_whole()) die_of(ipc::CrashKind::wrote_outside);
}

std::optional<std::uint32_t> CoreRunner::untraced_change() const {
  const std::uint8_t* const now = state_.bytes().data();
  for (const auto [begin, end] : uncovered_) {
    if (std::memcmp(now + begin, &state_at_start_[begin], end - begin) == 0) continue;
    return std::mismatch(now + begin, now + end, &state_at_start_[begin]).first - now;
  }
  return std::nullopt;
}

}  // namespace framelock::machines::worker
