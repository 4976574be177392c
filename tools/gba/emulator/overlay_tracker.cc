#include "tools/gba/emulator/overlay_tracker.h"

#include <algorithm>
#include <bit>

namespace framelock::emulator {
namespace {

// A copy may read this far ahead of what it stores, or go this far past an image's end.
constexpr std::uint32_t copy_block_bytes = 64;

}  // namespace

OverlayTracker::OverlayTracker(ARMCore& cpu, std::vector<symbols::Overlay> overlays)
    : mCPUComponent{}, cpu_(cpu), usual_(cpu.memory), overlays_(std::move(overlays)) {
  for (const symbols::Overlay& one : overlays_)
    is_loaded_.push_back(one.address == one.load_address ? 1 : 0);
  cpu.components[CPU_COMPONENT_MISC_1] = this;
  ARMMemory& bus = cpu.memory;
  bus.load32 = on_load<&ARMMemory::load32>;
  bus.load16 = on_load<&ARMMemory::load16>;
  bus.load8 = on_load<&ARMMemory::load8>;
  bus.store32 = on_store<&ARMMemory::store32>;
  bus.store16 = on_store<&ARMMemory::store16>;
  bus.store8 = on_store<&ARMMemory::store8>;
  bus.loadMultiple = on_many<&ARMMemory::loadMultiple, &OverlayTracker::note_load>;
  bus.storeMultiple = on_many<&ARMMemory::storeMultiple, &OverlayTracker::note_store>;
}

OverlayTracker::~OverlayTracker() { cpu_.components[CPU_COMPONENT_MISC_1] = nullptr; }

bool OverlayTracker::has_loaded(const symbols::Overlay& overlay) const {
  const auto found = std::ranges::find(overlays_, overlay);
  return found != overlays_.end() && is_loaded_[found - overlays_.begin()] != 0;
}

void OverlayTracker::save(Bytes& snapshot) const {
  put_all<std::uint8_t>(snapshot, is_loaded_);
  put(snapshot, in_hand_);
}

void OverlayTracker::load(ByteView& snapshot) {
  take_all<std::uint8_t>(snapshot, is_loaded_);
  take(snapshot, in_hand_);
}

OverlayTracker& OverlayTracker::of(ARMCore* cpu) {
  return *static_cast<OverlayTracker*>(cpu->components[CPU_COMPONENT_MISC_1]);
}

template <auto Usual>
std::uint32_t OverlayTracker::on_load(ARMCore* cpu, std::uint32_t address, int* cycles) {
  of(cpu).note_load(address);
  return (of(cpu).usual_.*Usual)(cpu, address, cycles);
}

template <auto Usual, class Number>
void OverlayTracker::on_store(ARMCore* cpu, std::uint32_t address, Number value, int* cycles) {
  of(cpu).note_store(address);
  (of(cpu).usual_.*Usual)(cpu, address, value, cycles);
}

template <auto Usual, auto Note>
std::uint32_t OverlayTracker::on_many(ARMCore* cpu, std::uint32_t base, int mask,
                                      LSMDirection direction, int* cycles) {
  const std::uint32_t below =
      (direction & LSM_D) != 0 ? 4 * std::popcount(static_cast<unsigned>(mask)) : 0;
  const bool skips_word = direction == LSM_IB || direction == LSM_DA;
  (of(cpu).*Note)(base - below + (skips_word ? 4 : 0));
  return (of(cpu).usual_.*Usual)(cpu, base, mask, direction, cycles);
}

void OverlayTracker::note_load(std::uint32_t address) {
  const auto found = std::ranges::find(overlays_, address, &symbols::Overlay::load_address);
  if (found == overlays_.end() || found->address == address) return;
  if (in_hand_ != none && address - overlays_[in_hand_].load_address < copy_block_bytes) return;
  in_hand_ = found - overlays_.begin();
}

// An image is loaded when its first bytes go to its first address, and not when a copy of the one
// before it runs on into them.
void OverlayTracker::note_store(std::uint32_t address) {
  if (in_hand_ == none) return;
  const symbols::Overlay& image = overlays_[in_hand_];
  for (std::size_t i = 0; i < overlays_.size() && address == image.address; ++i) {
    if (overlays_[i].overlaps(image)) is_loaded_[i] = i == in_hand_ ? 1 : 0;
  }
  const auto is_near = [&](const symbols::Overlay& one) {
    return address - one.address < one.size + copy_block_bytes;
  };
  if (std::ranges::any_of(overlays_, is_near)) in_hand_ = none;
}

}  // namespace framelock::emulator
