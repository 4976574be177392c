#pragma once

// ClientBase holds what a player's client and a watcher's have in common.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/client/transport.h"
#include "net/protocol/rom.h"

namespace framelock::client {

enum class Phase : std::uint8_t { connecting, seated, leaving, done, failed };

class ClientBase : public Listener {
 public:
  ClientBase(const ClientBase&) = delete;

  void on_bytes(std::string_view bytes, Time now) override;

  // Sends what is due and checks the timeouts. Call it once a frame, also while connecting.
  virtual void update(Time now) = 0;

  Phase phase() const { return phase_; }
  bool is_over() const { return phase_ == Phase::done || phase_ == Phase::failed; }
  const std::string& failure() const { return failure_; }

  // Returns the lines for the user since the last call, such as who has joined or left.
  std::vector<std::string> take_messages();

 protected:
  // This is a little longer than the server keeps a seat, so that its goodbye can still arrive.
  static constexpr Time give_up_time = protocol::resume_time + std::chrono::seconds(1);
  static constexpr std::string_view not_a_server =
      "the other end does not speak framelock's protocol";

  ClientBase(Transport& transport, std::optional<protocol::RomIdentity> rom, Time now)
      : transport_(transport), rom_(std::move(rom)), heard_at_(now) {}

  virtual void receive(const wire::ServerMessage& message, Time now) = 0;
  virtual void write_request(wire::Hello& hello) const = 0;

  void send_hello(std::uint32_t needed_version);
  void send(const wire::ClientMessage& message);
  void send_seen();
  void fail(std::string_view why);
  void fail_with(const wire::Goodbye& goodbye);

  Transport& transport_;
  std::optional<protocol::RomIdentity> rom_;
  Phase phase_ = Phase::connecting;
  std::vector<std::string> messages_;
  std::string unread_;
  std::size_t unacknowledged_footage_ = 0;  // bytes
  Time heard_at_;                           // over TCP or UDP

 private:
  std::string failure_;
  std::uint32_t needed_version_ = 0;
};

}  // namespace framelock::client
