#include "net/client/ledger.h"

#include <algorithm>

#include "net/protocol/wire.pb.h"

namespace framelock::client {
namespace {

bool read_pads(const wire::Relay::Seat& news, link::PadLog& log) {
  if (news.after() > log.count()) return false;
  std::uint32_t frame = news.after();
  for (const std::uint32_t bits : news.pads()) {
    if (bits > sim::Pad::all_buttons) return false;
    if (++frame > log.count()) log.push({static_cast<std::uint16_t>(bits)});
  }
  return true;
}

}  // namespace

const sim::AnyWorld* Ledger::unchecked_state(std::uint32_t frame) const {
  const bool kept = frame > checked_ && frame - checked_ <= unchecked_.size();
  return kept ? &unchecked_[frame - checked_ - 1] : nullptr;
}

void Ledger::write(wire::Sync& sync) const {
  const link::Table::Seat& own = table_.seats[table_.terms.seat];
  const std::uint32_t last =
      std::min({own.pads.count(), last_frame_, delivered_ + protocol::max_sync_frames});
  sync.set_pads_after(delivered_);
  for (std::uint32_t frame = delivered_ + 1; frame <= last; ++frame) {
    sync.add_pads(own.pads.at(frame).bits);
  }

  sync.set_hashes_after(checked_);
  const std::size_t hashes =
      std::min<std::size_t>({unchecked_.size(), last - checked_, protocol::max_sync_frames});
  for (std::size_t i = 0; i < hashes; ++i) sync.add_hashes(sim::hash(unchecked_[i]));

  for (std::size_t seat = 0; seat < table_.terms.player_count; ++seat) {
    sync.add_heard(table_.seats[seat].pads.count());
  }
  sync.set_lead(own.lead);
}

bool Ledger::read(const wire::Relay& relay) {
  if (relay.seats().empty()) return true;  // the game has not started
  if (static_cast<std::size_t>(relay.seats().size()) != table_.terms.player_count) return false;
  for (std::size_t seat = 0; seat < table_.terms.player_count; ++seat) {
    const wire::Relay::Seat& news = relay.seats(static_cast<int>(seat));
    link::Table::Seat& known = table_.seats[seat];
    if (seat == table_.terms.seat) {
      if (news.after() > std::min(known.pads.count(), last_frame_)) return false;
      delivered_ = std::max(delivered_, news.after());
    } else {
      if (!read_pads(news, known.pads)) return false;
      known.lead = static_cast<link::Lead>(std::min<std::uint32_t>(news.lead(), link::max_lead));
    }
  }
  if (relay.checked() > std::min<std::size_t>(delivered_, checked_ + unchecked_.size()))
    return false;
  for (; checked_ < relay.checked(); ++checked_) unchecked_.pop_front();
  return true;
}

}  // namespace framelock::client
