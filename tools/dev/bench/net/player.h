#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "net/client/lanes.h"
#include "net/protocol/wire.pb.h"
#include "net/secure/seal.h"
#include "net/secure/web_socket.h"
#include "net/server/shell/datagrams.h"
#include "tools/dev/bench/net/crowd.h"

namespace framelock::bench {

// This is one player's end of the network: a window's stream and sealed datagrams, or a browser's
// stream and lanes.
class Player final : client::Listener, client::WebSockets {
 public:
  struct Network {
    boost::asio::io_context io{1};
    server::tcp::endpoint server;
    secure::TlsContext tls = secure::make_client_context();
    std::function<void(Player&, std::string_view)> on_datagram;
  };

  // Returns once the server has welcomed it. Without a socket for datagrams it is a browser.
  Player(Network& network, std::size_t index, server::Datagrams* socket, wire::Hello hello);

  std::size_t index() const { return index_; }
  const wire::Welcome& welcome() const { return welcome_; }
  bool has_all_lanes() const { return !lanes_ || lanes_->open_count() == lanes_->usual_count; }

  void send_message(const wire::ClientMessage& message);
  void send_datagram(std::string_view bytes);
  void take_sealed(std::string_view datagram);

 private:
  struct Line {
    std::shared_ptr<secure::Socket> socket;
    std::shared_ptr<secure::WebSocket> stream;
  };

  void open(client::SocketId id) override;
  void send(client::SocketId id, std::string_view bytes) override;
  void close(client::SocketId id) override;
  void upgrade(client::SocketId id);
  void on_end(client::SocketId id, std::string_view why);

  void on_connected(Time now) override;
  void on_disconnected(std::string_view why, Time now) override;
  void on_bytes(std::string_view bytes, Time now) override;
  void on_datagram(std::string_view bytes, Time now) override;

  static constexpr client::SocketId stream_id = 1;

  Network& network_;
  std::size_t index_;
  server::Datagrams* socket_;
  wire::ClientMessage hello_;
  wire::Welcome welcome_;
  std::string unread_;
  std::map<client::SocketId, Line> lines_;
  std::optional<secure::Seal> seal_;
  std::optional<client::Lanes> lanes_;
};

}  // namespace framelock::bench
