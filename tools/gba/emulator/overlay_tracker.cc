#include "tools/gba/emulator/overlay_tracker.h"

#include <algorithm>

namespace framelock::emulator {
namespace {

// A copy may read this far ahead of what it stores, or go this far past an image's end.
constexpr std::uint32_t copy_block_bytes = 64;

}  // namespace

OverlayTracker::OverlayTracker(std::vector<Overlay> overlays) : overlays_(std::move(overlays)) {
  for (const Overlay& one : overlays_)
    is_loaded_.push_back(one.address == one.load_address ? 1 : 0);
}

bool OverlayTracker::has_loaded(const Overlay& overlay) const {
  const auto found = std::ranges::find(overlays_, overlay);
  return found != overlays_.end() && is_loaded_[found - overlays_.begin()] != 0;
}

void OverlayTracker::save(Bytes& snapshot) const {
  put_all<std::uint8_t>(snapshot, is_loaded_);
  put(snapshot, being_copied_);
}

void OverlayTracker::load(ByteView& snapshot) {
  take_all<std::uint8_t>(snapshot, is_loaded_);
  take(snapshot, being_copied_);
}

void OverlayTracker::note_load(std::uint32_t address) {
  const auto found = std::ranges::find(overlays_, address, &Overlay::load_address);
  if (found == overlays_.end() || found->address == address) return;
  if (being_copied_ != none && address - overlays_[being_copied_].load_address < copy_block_bytes)
    return;
  being_copied_ = found - overlays_.begin();
}

// An image is loaded when its first bytes go to its first address, and not when a copy of the one
// before it runs on into them.
void OverlayTracker::note_store(std::uint32_t address) {
  if (being_copied_ == none) return;
  const Overlay& image = overlays_[being_copied_];
  for (std::size_t i = 0; i < overlays_.size() && address == image.address; ++i) {
    if (overlays_[i].overlaps(image)) is_loaded_[i] = i == being_copied_ ? 1 : 0;
  }
  const auto is_near = [&](const Overlay& one) {
    return address - one.address < one.size + copy_block_bytes;
  };
  if (std::ranges::any_of(overlays_, is_near)) being_copied_ = none;
}

}  // namespace framelock::emulator
