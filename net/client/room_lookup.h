#pragma once

// RoomLookup asks the server about a room, with no I/O. It takes no seat, and can download the ROM
// that the host has shared. Its phase is `seated` once the room is found. It then follows the seats
// and dials again as needed, until the whole ROM has come and the phase becomes `done`.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "net/client/client_base.h"

namespace framelock::client {

class RoomLookup final : public ClientBase {
 public:
  RoomLookup(Transport& transport, std::string code, Time now);

  // These are valid once the room is found. A room of framelock's own game has no ROM.
  const std::optional<protocol::RomIdentity>& rom_identity() const { return identity_; }
  const std::string& startup() const { return startup_; }

  // The lookup fails with "not_shared" if the ROM is not shared, or if its upload fails.
  void download();
  bool is_downloading() const { return wants_rom_ && phase_ == Phase::seated; }
  bool is_downloaded() const { return phase_ == Phase::leaving || phase_ == Phase::done; }
  double rom_progress() const;  // from 0 to 1

  // Returns the bytes so far. They are whatever the host sent, so compare their digest.
  const std::vector<std::uint8_t>& rom() const { return downloaded_; }

 private:
  void write_request(wire::Hello& hello) const override;
  void receive(const wire::ServerMessage& message, Time now) override;
  void update_seated(Time now) override;
  void ask_for_rom();
  void take_chunk(std::string_view bytes, Time now);

  std::string asked_code_;
  std::optional<protocol::RomIdentity> identity_;
  std::string startup_;
  bool wants_rom_ = false;
  std::vector<std::uint8_t> downloaded_;
};

}  // namespace framelock::client
