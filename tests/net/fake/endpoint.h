#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "net/client/client_base.h"
#include "net/client/lanes.h"
#include "net/server/server_io.h"
#include "tests/net/fake/path.h"
#include "tests/net/fake/tcp.h"

namespace framelock::testing {

class Network;

// One program's sockets and frame loop. It is a browser if its conditions give it lanes.
class Endpoint : public client::Transport {
 public:
  // With no `ip`, it has one of its own.
  Endpoint(Network& network, const Conditions& its_conditions, std::optional<server::Peer::Ip> ip);
  ~Endpoint() override { sockets_.clear(); }

  // Nothing gets through for so long. Streams catch up afterwards.
  void partition(Time length) { path_.partition(length); }

  // Both ends see the stream break, or the newest lane.
  void reset_connection();
  void reset_lane();

  // The computer moves to another network. Its connections go silent, and nobody is told.
  void change_address();

  // The program does not run for so long. Its system keeps what comes meanwhile.
  void freeze(Time length);

  // The program ends, and its system closes its connections.
  void kill();

  void connect() override;
  void send(std::string_view bytes) override;
  void send_datagram(std::string_view bytes) override;

  virtual client::ClientBase& base_client() = 0;
  const server::Peer& peer() const { return peer_; }
  bool is_browser() const { return lanes.has_value(); }

  Conditions conditions;
  bool is_running = true;  // false for a process that has gone
  std::string news;

 protected:
  virtual void run_frame() = 0;

  Network& network_;
  Time busy_for_{};  // the latest frame; later ones make up for one that overran

 private:
  friend class Network;

  // It opens after three round trips: TCP's, TLS's and the WebSocket's.
  struct Connection {
    static constexpr int handshake_trips = 3;

    Connection(Endpoint& owner, client::SocketId its_socket);

    client::SocketId socket;
    server::ConnectionId id;
    server::Peer peer;
    TcpFlow up;
    TcpFlow down;
    bool is_dialled = false;
    int requests = 0;
    int answers = 0;
  };

  struct Sockets final : client::WebSockets {
    explicit Sockets(Endpoint& its_owner) : owner(its_owner) {}

    void open(client::SocketId id) override;
    void send(client::SocketId id, std::string_view bytes) override;
    void close(client::SocketId id) override;

    Endpoint& owner;
  };

  void keep_running();
  void dial_next();
  void reach_server(Connection& connection, std::string_view bytes);
  void reach_client(Connection& connection, std::string_view bytes);
  void tell_client(client::SocketId socket, std::string_view bytes, bool has_opened);
  void reset(client::SocketId socket);
  void by_datagram(Direction direction, std::size_t bytes, const std::function<void()>& arrive);

  server::Peer peer_;
  Path path_;
  std::deque<Connection> connections_;
  std::map<client::SocketId, Connection*> sockets_;  // those that the program has not closed
  Sockets web_sockets_{*this};
  client::SocketId stream_ = 0;
  bool is_dialling_stream_ = false;
  Time behind_{};
  Time frozen_until_{};
  std::vector<std::function<void()>> kept_events_;

 public:
  std::optional<client::Lanes> lanes;  // last, for it closes its sockets as it ends
};

}  // namespace framelock::testing
