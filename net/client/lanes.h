#pragma once

// Lanes is the transport of a browser, which has no UDP. The stream is one WebSocket. What would be
// datagrams take turns over a few more, the lanes, so a lost packet holds up only one of them.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "net/client/transport.h"

namespace framelock::client {

// An id is never 0, and one Lanes never uses it twice.
using SocketId = std::uint32_t;

// The browser provides these, or a test's fakes. None may call back into Lanes before it returns.
class WebSockets {
 public:
  virtual ~WebSockets() = default;

  virtual void open(SocketId id) = 0;
  virtual void send(SocketId id, std::string_view bytes) = 0;  // only after `on_open`
  virtual void close(SocketId id) = 0;  // also while it opens; later events for it are ignored
};

class Lanes final : public Transport {
 public:
  static constexpr std::size_t usual_count = 3;

  explicit Lanes(WebSockets& sockets, std::size_t count = usual_count)
      : sockets_(sockets), lanes_(count) {}
  ~Lanes() override { hang_up(); }
  Lanes(const Lanes&) = delete;

  // A client dials as it is made, so it is named afterwards, before the first event.
  void report_to(Listener& listener) { listener_ = &listener; }

  void on_open(SocketId id, Time now);
  void on_message(SocketId id, std::string_view bytes, Time now);
  void on_close(SocketId id, Time now);

  // Opens and replaces lanes. Call it once a frame.
  void update(Time now);

  // Closes every socket. The listener hears nothing more until the next `connect`.
  void hang_up();

  std::size_t open_count() const;  // of lanes

  void connect() override;
  void send(std::string_view bytes) override;
  void send_datagram(std::string_view bytes) override;

 private:
  struct Socket {
    SocketId id = 0;  // 0 while there is none
    bool is_open = false;
    Time active_at{};  // when it was dialled, or last brought anything
    std::string unread;
  };

  Socket* find_lane(SocketId id);
  void take_relays(Socket& lane, Time now);
  void close(Socket& socket);
  void give_up(Socket& lane, Time now);

  WebSockets& sockets_;
  Listener* listener_ = nullptr;
  SocketId last_id_ = 0;
  Socket stream_;
  std::vector<Socket> lanes_;

  std::uint32_t room_ = 0;  // these two are the ticket of the latest datagram
  std::string token_;
  bool has_datagrams_ = false;  // since the last update
  std::size_t turn_ = 0;
  std::uint32_t newest_serial_ = 0;
  Time next_dial_at_{};
  Time backoff_{};
};

}  // namespace framelock::client
