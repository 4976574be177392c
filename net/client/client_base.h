#pragma once

// ClientBase holds what players, watchers and lookups have in common: a stream to the server, and
// what it has said of the room.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/client/transport.h"
#include "net/protocol/rom.h"

namespace framelock::client {

// `seated` means that the server has let the client in, even one that takes no seat.
enum class Phase : std::uint8_t { connecting, seated, leaving, done, failed };

struct Player {
  std::string name = {};  // only what `protocol::clean_name` leaves of it is sent
  bool is_browser = false;
};

struct SeatStatus {
  bool is_taken = false;
  std::string name = {};  // it is safe to print, and may be empty
  bool is_browser = false;
  bool is_away = false;  // the seat is held for a player who is silent
  std::uint32_t ping_ms = 0;
};

class ClientBase : public Listener {
 public:
  ClientBase(const ClientBase&) = delete;

  void on_connected(Time now) override;
  void on_disconnected(std::string_view why, Time now) override;
  void on_bytes(std::string_view bytes, Time now) override;
  void on_datagram(std::string_view /*bytes*/, Time /*now*/) override {}

  // Sends what is due and checks the timeouts. Call it once a frame, also while connecting.
  void update(Time now);

  Phase phase() const { return phase_; }
  bool is_over() const { return phase_ == Phase::done || phase_ == Phase::failed; }
  bool is_reconnecting() const { return phase_ == Phase::seated && stream_ != StreamState::up; }
  const std::string& failure() const { return failure_; }

  // This is "unreachable", "lost", or the name of a Goodbye's reason, such as "room_full".
  const std::string& failure_reason() const { return failure_reason_; }

  // These are valid once the server has let the client in.
  const std::string& code() const { return code_; }
  const std::string& public_url() const { return public_url_; }  // it may be empty
  const std::vector<SeatStatus>& seats() const { return seats_; }
  std::size_t watcher_count() const { return watcher_count_; }
  bool is_in_game() const { return is_in_game_; }  // the room is, whatever this client does
  bool is_rom_shared() const { return shared_rom_bytes_ != 0; }

  // Returns the lines for the user since the last call, such as who has joined or left.
  std::vector<std::string> take_messages();

 protected:
  enum class StreamState : std::uint8_t { down, dialling, greeted, up };

  // This is a little longer than the server keeps a seat, so that its goodbye can still arrive.
  static constexpr Time give_up_time = protocol::resume_time + std::chrono::seconds(1);

  // Dials the server.
  ClientBase(Transport& transport, Player player, std::optional<protocol::RomIdentity> rom,
             Time now);

  virtual void write_request(wire::Hello& hello) const = 0;
  virtual void receive(const wire::ServerMessage& message, Time now) = 0;
  virtual void update_seated(Time now) = 0;

  // Dials again if the stream is down or has been silent for `timeout`. Fails if nothing at all has
  // come for `patience`.
  void keep_connected(Time timeout, Time patience, Time now);

  // Returns whether the program has been frozen at any time since `then`.
  bool has_slept_since(Time then, Time now) const;

  void send(const wire::ClientMessage& message);
  void send_seen(Time now);
  void send_seen_if_due(Time now);
  void send_leave(Time now);

  void fail(std::string_view reason, std::string_view why);
  void fail_as_garbage(std::string_view why = "the other end does not speak framelock's protocol");
  void fail_with(const wire::Goodbye& goodbye);

  // Returns whether the Goodbye ends only this connection, so that another may be dialled.
  static bool allows_redial(const wire::Goodbye& goodbye);

  Transport& transport_;
  Player player_;
  std::optional<protocol::RomIdentity> rom_;
  Phase phase_ = Phase::connecting;
  StreamState stream_ = StreamState::down;
  std::vector<std::string> messages_;
  std::size_t unseen_bytes_ = 0;  // of Footage and RomChunks that have not been acknowledged
  std::size_t shared_rom_bytes_ = 0;
  Time heard_at_;  // by stream or by datagram

 private:
  void dial(Time now);
  bool note_welcome(const wire::Welcome& welcome);
  bool note_roster(const wire::Roster& roster);

  std::string unread_;
  std::string why_down_ = "it does not answer";
  Time stream_active_at_{};  // when the stream last brought anything, or changed its state
  Time seen_at_{};
  Time leaving_since_{};
  Time updated_at_;
  Time woke_at_{};
  std::string failure_;
  std::string failure_reason_;

  std::string code_;
  std::string public_url_;
  std::vector<SeatStatus> seats_;
  std::size_t watcher_count_ = 0;
  bool is_in_game_ = false;
};

}  // namespace framelock::client
