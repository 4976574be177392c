#include "net/client/ack_tracker.h"

#include <algorithm>

#include "net/protocol/wire.pb.h"

namespace framelock::client {
namespace {

bool read_pads(const wire::Relay::Seat& update, link::PadLog& log) {
  if (update.after() > log.count()) return false;
  std::uint32_t frame = update.after();
  for (const std::uint32_t bits : update.pads()) {
    if (bits > sim::Pad::all_buttons) return false;
    if (++frame > log.count()) log.push({static_cast<std::uint16_t>(bits)});
  }
  return true;
}

}  // namespace

void AckTracker::carry_on_from(std::uint32_t delivered, std::uint32_t checked) {
  delivered_ = delivered;
  checked_ = checked;
}

void AckTracker::confirm(const sim::AnyWorld& world) {
  const std::uint32_t hash = sim::hash(world);
  confirm({&hash, 1}, {reinterpret_cast<const char*>(world.bytes().data()), world.bytes().size()});
}

void AckTracker::confirm(std::span<const std::uint32_t> hashes, std::string_view state) {
  hashes_per_frame_ = hashes.size();
  if (++confirmed_ <= checked_) return;
  std::ranges::copy(hashes,
                    unchecked_.emplace_back(Frame{.state = std::string(state)}).hashes.begin());
}

std::string_view AckTracker::unchecked_state(std::uint32_t frame) const {
  if (frame <= checked_ || frame - checked_ > unchecked_.size()) return {};
  return unchecked_[frame - checked_ - 1].state;
}

std::uint32_t AckTracker::last_pad() const {
  const std::uint32_t taken = table_.seats[table_.terms.seat].pads.count();
  return std::min({taken, last_frame_, delivered_ + protocol::max_sync_frames});
}

std::uint32_t AckTracker::last_hashed() const {
  const auto most = static_cast<std::uint32_t>(protocol::max_sync_frames / hashes_per_frame_);
  return std::max(checked_, std::min({confirmed_, last_pad(), checked_ + most}));
}

bool AckTracker::is_settled() const {
  return last_pad() <= delivered_ && last_hashed() == checked_;
}

void AckTracker::write(wire::Sync& sync) const {
  const link::SeatInputs& own = table_.seats[table_.terms.seat];
  sync.set_pads_after(delivered_);
  for (std::uint32_t frame = delivered_ + 1; frame <= last_pad(); ++frame) {
    sync.add_pads(own.pads.at(frame).bits);
  }

  sync.set_hashes_after(checked_);
  for (std::size_t i = 0; i < last_hashed() - checked_; ++i) {
    const auto& hashes = unchecked_[i].hashes;
    sync.mutable_hashes()->Add(hashes.begin(), hashes.begin() + hashes_per_frame_);
  }

  for (std::size_t seat = 0; seat < table_.terms.player_count; ++seat) {
    sync.add_heard(table_.seats[seat].pads.count());
  }
  sync.set_lead(own.lead);
}

bool AckTracker::read(const wire::Relay& relay) {
  if (relay.seats().empty()) return true;  // the game has not started
  if (static_cast<std::size_t>(relay.seats().size()) != table_.terms.player_count) return false;
  for (std::size_t seat = 0; seat < table_.terms.player_count; ++seat) {
    const wire::Relay::Seat& update = relay.seats(static_cast<int>(seat));
    link::SeatInputs& known = table_.seats[seat];
    if (seat == table_.terms.seat) {
      // Pads past the last frame may have been sent before a crash made it the last.
      const std::uint32_t sendable =
          std::min(known.pads.count(), delivered_ + protocol::max_sync_frames);
      if (update.after() > std::max(delivered_, sendable)) return false;
      delivered_ = std::max(delivered_, update.after());
    } else {
      if (!read_pads(update, known.pads)) return false;
      known.lead = static_cast<link::Lead>(std::min<std::uint32_t>(update.lead(), link::max_lead));
    }
  }
  if (relay.checked() > std::min<std::size_t>(delivered_, checked_ + unchecked_.size()) ||
      relay.unsettled() > relay.checked()) {
    return false;
  }
  for (; checked_ < relay.checked(); ++checked_) unchecked_.pop_front();
  agreed_ = std::max(agreed_, relay.checked() - relay.unsettled());
  return true;
}

}  // namespace framelock::client
