// This part of Room takes the ROM that its host shares.

#include <utility>

#include "net/protocol/wire.pb.h"
#include "net/server/room.h"

namespace framelock::server {

void Room::take_chunk(std::string_view chunk, Time now) {
  // Chunks may still be on their way when an upload is dropped.
  if (!shared_rom_) return;
  if (shared_rom_->is_whole() || !shared_rom_->append(chunk, now)) {
    return remove(0, {wire::Goodbye::GARBAGE, "the ROM does not have the size that was given"},
                  now);
  }
  seats_[0].route.heard_at = now;
  owes_receipt_ = true;
}

// The chunks of one batch share a receipt, and travel on together.
void Room::send_receipt() {
  if (!std::exchange(owes_receipt_, false) || !shared_rom_) return;
  wire::ServerMessage message;
  message.mutable_rom_receipt()->set_bytes(
      static_cast<std::uint32_t>(shared_rom_->received().size()));
  services_.connections.send(seats_[0].route.connection, message);
  lookups_.feed_all();
}

void Room::drop_unfinished_rom(Time now) {
  if (!shared_rom_ || shared_rom_->is_whole()) return;
  log(Severity::info, "the upload of the ROM did not finish");
  shared_rom_.reset();
  lookups_.feed_all();
  send_roster(now);
}

}  // namespace framelock::server
