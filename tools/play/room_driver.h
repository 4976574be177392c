#pragma once

#include "client-gba/format/cartridge.h"
#include "net/client/client_base.h"
#include "tools/cartridge/cartridge_machine.h"
#include "tools/cartridge/game_list.h"
#include "tools/play/driver.h"
#include "tools/play/room_consoles.h"

namespace framelock::play {

// Returns a room's code as the server spells it. Throws InputError if the text cannot be one.
std::string checked_room_code(std::string_view typed);

struct RoomOptions {
  client::Transport& transport;
  std::string server_name = {};  // for messages
  // This starts and times a console for each save, in a room that plays a user's ROM.
  std::function<ComingGame(std::span<const std::string> saves)> load_rom = {};
  bool has_screen = false;
  std::string page_url = {};  // for the invite, unless the server names another
};

// What a player's driver and a spectator's share: entering the room, and setting up each game.
class RoomDriver : public Driver {
 protected:
  RoomDriver(SessionState& state, RoomOptions room) : Driver(state), room_(std::move(room)) {}

  // Passes on the room's messages. Returns whether the client is in, and throws if it has been
  // refused.
  bool enter(client::ClientBase& client);
  virtual void on_entered() = 0;

  // Ends the last game's take, and removes its consoles.
  void clear_game();
  // Switches on framelock's own ROM with the list's one game. The caller plugs its consoles in.
  cartridge::CartridgeMachine& start_pack(const cartridge::GameList& list, gba::Boot boot,
                                          cartridge::CartridgeMachine::Options options,
                                          std::function<void(const sim::AnyWorld&)> on_frame);
  // Call this on each update until it returns true, and then `rom_consoles_` is set. A player is
  // shown only their own console, and a spectator all of them.
  bool start_rom(const std::vector<std::string>& saves, std::optional<std::size_t> own_seat,
                 bool follows_save);
  // The match is known to hold the frames up to this one, so they may be recorded.
  void confirm(std::uint32_t frame);

  RoomOptions room_;
  bool has_entered_ = false;
  bool wants_to_leave_ = false;
  std::optional<RoomConsoles> rom_consoles_;

 private:
  machines::Timeline::Options view_of(machines::Timeline::Seats shown) const;

  ComingGame coming_game_;
};

}  // namespace framelock::play
