#pragma once

// One seat's side of a game on the server, with no I/O. It plugs into a console's link port:
//
//   each frame:  deliver what the network brought
//                begin_frame()
//                run the console, with exchange() for each transfer
//                confirm() each state that the console has confirmed
//                update()

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "net/client/ledger.h"
#include "net/client/ping.h"
#include "net/link/adapter.h"
#include "net/protocol/protocol.h"

namespace framelock::client {

using protocol::Time;

// The way to the server. Sockets provide it, or a test's fakes.
class Transport {
 public:
  virtual ~Transport() = default;

  // Abandons any earlier connection. The client is told how it went, but never from within a call.
  virtual void connect() = 0;
  virtual void send(std::string_view bytes) = 0;
  virtual void send_datagram(std::string_view bytes) = 0;
};

struct Host {
  std::string pack;
  std::size_t player_count = 0;
  std::optional<std::uint32_t> input_delay;  // left out, the server picks it
};

struct Join {
  std::string code;
};

using Wish = std::variant<Host, Join>;

enum class Phase : std::uint8_t { connecting, seated, leaving, done, failed };

class Client {
 public:
  Client(Transport& transport, Wish wish, Time now);
  Client(const Client&) = delete;  // its parts point to its table

  void on_connected(Time now);
  void on_disconnected(std::string_view why, Time now);
  void on_bytes(std::string_view bytes, Time now);
  void on_datagram(std::string_view bytes, Time now);

  void begin_frame() { adapter_.speak(); }
  link::Words exchange(link::Word word) { return adapter_.exchange(word); }
  void confirm(const sim::AnyWorld& world) { ledger_.confirm(world); }

  // Sends what is due and minds the deadlines. Call it once a frame, also while connecting.
  void update(Time now);

  // Plays no further than this frame, and leaves once the server has agreed with it.
  void end_at(std::uint32_t last_frame) { ledger_.end_at(last_frame); }

  void leave(Time now);

  Phase phase() const { return phase_; }
  bool is_over() const { return phase_ == Phase::done || phase_ == Phase::failed; }
  const std::string& failure() const { return failure_; }

  // From the moment of being seated.
  const std::string& code() const { return code_; }
  const std::string& pack() const { return pack_; }  // it has passed `read_any_pack`
  const link::Table& table() const { return table_; }

  std::uint32_t checked() const { return ledger_.checked(); }
  std::uint32_t ping_ms() const { return ping_.typical_ms(); }

  // Lines for the player, such as who has joined or gone, since the last call.
  std::vector<std::string> take_news();

 private:
  enum class Line : std::uint8_t { down, dialling, greeted, up };

  void dial(Time now);
  void mind_line(Time now);
  void send(const wire::ClientMessage& message);
  void send_sync(Time now);
  void receive(const wire::ServerMessage& message, Time now);
  void take_welcome(const wire::Welcome& welcome);
  void take_roster(const wire::Roster& roster);
  void take_relay(const wire::Relay& relay, Time now);
  void take_goodbye(wire::Goodbye_Reason reason, std::string_view text, Time now);
  void show_state(std::uint32_t frame);
  void fail(std::string why, link::Ending ending = link::Ending::unplugged);
  std::uint32_t clock_ms(Time now) const;

  Transport& transport_;
  Wish wish_;
  Phase phase_ = Phase::connecting;
  std::string failure_;
  std::vector<std::string> news_;

  Line line_ = Line::down;
  std::string unread_;
  std::string why_down_ = "it does not answer";
  Time born_at_;
  Time heard_at_;   // by either way
  Time line_at_{};  // when the stream last brought anything, or changed its state
  Time datagram_at_{};
  Time streamed_at_{};  // when a Sync last went over the stream
  Time leaving_since_{};
  bool needed_stream_ = true;

  std::uint32_t room_ = 0;
  std::string token_;
  std::string code_;
  std::string pack_;
  link::Table table_;
  link::Adapter adapter_{table_};
  Ledger ledger_{table_};
  Ping ping_;
};

}  // namespace framelock::client
