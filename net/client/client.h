#pragma once

// Client plays one seat of a room on the server, with no I/O. It plugs into the link port of a
// console that runs framelock's own ROM:
//
//   each frame:  deliver what the network brought
//                begin_frame()
//                run the console, with exchange() for each transfer
//                confirm() each state that the console has confirmed
//                update()
//
// For any other ROM, a rollback::Netplay on its table takes the place of that console.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "net/client/ack_tracker.h"
#include "net/client/catch_up.h"
#include "net/client/client_base.h"
#include "net/client/ping.h"
#include "net/client/rom_upload.h"
#include "net/link/adapter.h"

namespace framelock::client {

// This is the player's copy of the ROM that a room plays.
struct OwnRom {
  protocol::RomIdentity identity;
  std::string save = {};
  bool shares_save = false;  // with watchers
};

struct Host {
  std::string pack;
  std::size_t player_count = 0;
  std::optional<std::uint32_t> input_delay = {};  // left out, it is picked from the pings
  std::vector<std::string> next_packs = {};       // for the games after the first
  std::optional<OwnRom> rom = {};                 // in place of packs
  Player player = {};
  std::string startup = {};  // tells a browser how to start the ROM; at most `max_startup_bytes`
  std::span<const std::uint8_t> shared_rom = {};  // for browsers; it must outlive the client
};

struct Join {
  std::string code;
  std::optional<OwnRom> rom = {};
  Player player = {};
  std::string ticket = {};  // from `Client::ticket`, to take that seat again from any address
  // A host who takes its seat again gives this, so that an upload that was cut short can go on. It
  // is sent only then.
  std::span<const std::uint8_t> shared_rom = {};
};

using RoomRequest = std::variant<Host, Join>;

inline const std::optional<OwnRom>& rom_of(const RoomRequest& request) {
  return std::visit([](const auto& each) -> const std::optional<OwnRom>& { return each.rom; },
                    request);
}

class Client final : public ClientBase {
 public:
  Client(Transport& transport, RoomRequest request, Time now);

  void on_disconnected(std::string_view why, Time now) override;
  void on_datagram(std::string_view bytes, Time now) override;

  void begin_frame();
  link::Words exchange(link::Word word) { return adapter_->exchange(word); }
  void confirm(const sim::AnyWorld& world) { ack_tracker_->confirm(world); }
  void confirm(std::span<const std::uint32_t> hashes) { ack_tracker_->confirm(hashes); }

  // Plays no further than this frame, and leaves once the server has agreed with it.
  void end_at(std::uint32_t last_frame) { ack_tracker_->end_at(last_frame); }

  // Goes back to the room. The client also does so when the console leaves its game.
  void finish_game() { is_finishing_ = true; }
  bool is_finishing() const { return is_finishing_; }

  void leave(Time now);

  // These are valid once the client is seated.
  const std::string& ticket() const { return seat_key_; }  // secret and printable
  link::Table& table() { return table_; }
  const link::Table& table() const { return table_; }

  // Counts finished games. When it rises the table is new, and the caller must reset the console.
  std::uint32_t game() const { return game_; }
  std::size_t pack_index() const { return (game_ - first_game_) % packs_.size(); }
  const std::string& pack() const { return packs_[pack_index()]; }  // it has passed `read_any_pack`

  // These are valid once a ROM's game has started. `saves` has each seat's save RAM. `path` is the
  // time that a pad takes to reach another player, and is empty if the host set the input delay.
  const std::vector<std::string>& saves() const { return catch_up_->match().saves; }
  std::optional<Time> path() const { return path_; }

  // Returns the seat's pad for a frame that was played before this client took the seat.
  std::optional<sim::Pad> past_pad(std::uint32_t frame) const;
  bool is_catching_up() const;

  // Returns the last frame of this game that the server has agreed with. The match holds it.
  std::uint32_t checked() const { return std::max(ack_tracker_->agreed(), agreed_on_leaving_); }
  std::uint32_t ping_ms() const { return ping_.typical_ms(); }

  // Returns how much of the shared ROM the server has, from 0 to 1. It is 1 with nothing to send.
  double rom_progress() const { return upload_.progress(); }

 private:
  // Each game resets this. A seat needs a briefing to play a ROM, or to rejoin a running game.
  enum class SeatState : std::uint8_t { unbriefed, catching_up, playing, back_in_room };

  void write_request(wire::Hello& hello) const override;
  void update_seated(Time now) override;
  void send_rom(Time now);
  void send_sync(Time now, bool must_stream = false);
  void receive(const wire::ServerMessage& message, Time now) override;
  void take_welcome(const wire::Welcome& welcome);
  bool take_packs(const wire::Welcome& welcome);
  void take_roster(const wire::Roster& roster);
  void take_seats(const wire::Roster& roster);
  std::string title_of(std::size_t seat) const;
  void take_briefing(const wire::ServerMessage& message);
  void take_relay(const wire::Relay& relay);
  void time_trip(const wire::Relay& relay, Time now);
  void take_goodbye(const wire::Goodbye& goodbye, Time now);
  void begin_game(std::uint32_t game);
  void clear_table();
  void start_if_ready();
  void go_back_to_room();
  std::uint32_t clock_ms(Time now) const;

  RoomRequest request_;
  Time created_at_;
  Time datagram_at_{};
  Time streamed_at_{};  // when a Sync last went over the stream
  bool needed_stream_ = true;
  Ping ping_;
  std::optional<std::uint32_t> fastest_trip_ms_;  // since the last update
  RomUpload upload_;

  std::uint32_t room_ = 0;
  std::string token_;
  std::string seat_key_;
  std::vector<std::string> packs_;
  std::uint32_t first_game_ = 0;
  std::array<SeatStatus, sim::max_players> told_seats_{};  // as the user last heard of them

  std::uint32_t game_ = 0;
  SeatState seat_state_ = SeatState::playing;
  bool has_started_ = false;  // on the server
  bool is_finishing_ = false;
  std::array<bool, sim::max_players> is_out_{};
  std::optional<Time> path_;
  std::optional<CatchUp> catch_up_;
  std::uint32_t sent_on_leaving_ = 0;
  std::uint32_t agreed_on_leaving_ = 0;
  link::Table table_;
  std::optional<link::Adapter> adapter_{table_};
  std::optional<AckTracker> ack_tracker_{table_};
};

}  // namespace framelock::client
