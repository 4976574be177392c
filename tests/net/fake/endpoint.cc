#include "tests/net/fake/endpoint.h"

#include <algorithm>
#include <utility>

#include "tests/net/fake/network.h"

namespace framelock::testing {

Endpoint::Endpoint(Network& network, const Conditions& its_conditions,
                   std::optional<server::Peer::Ip> ip)
    : conditions(its_conditions), network_(network), path_(network, network.random, conditions) {
  const auto number = static_cast<std::uint8_t>(network.endpoints_.size());
  peer_ = {ip.value_or(server::Peer::Ip{number}),
           static_cast<std::uint16_t>(network.endpoints_.size())};
  if (conditions.lanes) lanes.emplace(web_sockets_, *conditions.lanes);
  network_.endpoints_.push_back(this);
  network_.after(Time(network_.random.between(0, protocol::frame_time.count())),
                 [this] { keep_running(); });
}

void Endpoint::keep_running() {
  if (!is_running) return;
  if (network_.now < frozen_until_) {
    return network_.after(frozen_until_ - network_.now, [this] { keep_running(); });
  }
  // After a freeze, either the frame or the network's events may come first.
  const auto thaw = [this] {
    for (const auto& event : std::exchange(kept_events_, {})) event();
  };
  if (!kept_events_.empty() && network_.random.chance(50)) thaw();
  run_frame();
  thaw();
  if (lanes) lanes->update(network_.now);
  for (const std::string& line : base_client().take_messages()) news += line + '\n';
  const Time period =
      protocol::frame_time + protocol::frame_time * conditions.drift_ppm / 1'000'000;
  const Time wait = std::max(period - behind_, busy_for_);
  behind_ = std::min(behind_ + wait - period, 4 * period);
  if (!base_client().is_over()) network_.after(wait, [this] { keep_running(); });
}

void Endpoint::freeze(Time length) { frozen_until_ = network_.now + length; }

void Endpoint::reset_connection() { reset(stream_); }

void Endpoint::reset_lane() {
  const auto is_lane = [&](const auto& entry) { return entry.first != stream_; };
  const auto newest = std::find_if(sockets_.rbegin(), sockets_.rend(), is_lane);
  if (newest != sockets_.rend()) reset(newest->first);
}

void Endpoint::reset(client::SocketId socket) {
  if (!sockets_.contains(socket)) return;
  sockets_[socket]->up.close();
  tell_client(socket, {}, /*has_opened=*/false);
}

void Endpoint::change_address() {
  ++peer_.ip[1];
  peer_.ip[2] = static_cast<std::uint8_t>(peer_.port);
  for (Connection& connection : connections_) {
    connection.up.cut();
    connection.down.cut();
  }
}

void Endpoint::kill() {
  is_running = false;
  for (const auto& [socket, connection] : std::exchange(sockets_, {})) connection->up.close();
}

void Endpoint::connect() {
  is_dialling_stream_ = true;
  if (lanes) return lanes->connect();
  web_sockets_.close(stream_);
  web_sockets_.open(stream_ + 1);
}

void Endpoint::send(std::string_view bytes) {
  lanes ? lanes->send(bytes) : web_sockets_.send(stream_, bytes);
}

void Endpoint::send_datagram(std::string_view bytes) {
  if (lanes) return lanes->send_datagram(bytes);
  by_datagram(Direction::up, bytes.size(), [this, from = peer_, copy = std::string(bytes)] {
    network_.server.on_datagram(from, copy, network_.now);
    network_.flush();
  });
}

void Endpoint::by_datagram(Direction direction, std::size_t bytes,
                           const std::function<void()>& arrive) {
  if (conditions.blocks_datagrams) return;
  for (int copies = network_.random.chance(conditions.duplicate_percent) ? 2 : 1; copies > 0;
       --copies) {
    if (const auto flight = path_.carry(direction, bytes)) network_.after(*flight, arrive);
  }
}

Endpoint::Connection::Connection(Endpoint& owner, client::SocketId its_socket)
    : socket(its_socket),
      id(owner.network_.connections_.size()),
      peer(owner.peer_),
      up(owner.path_, Direction::up,
         [this, &owner](std::string_view bytes) { owner.reach_server(*this, bytes); }),
      down(owner.path_, Direction::down,
           [this, &owner](std::string_view bytes) { owner.reach_client(*this, bytes); }) {
  owner.network_.connections_.push_back(&down);
}

void Endpoint::Sockets::open(client::SocketId id) {
  if (std::exchange(owner.is_dialling_stream_, false)) owner.stream_ = id;
  owner.sockets_[id] = &owner.connections_.emplace_back(owner, id);
  owner.dial_next();
}

void Endpoint::Sockets::send(client::SocketId id, std::string_view bytes) {
  if (owner.sockets_.contains(id)) owner.sockets_[id]->up.write(bytes);
}

void Endpoint::Sockets::close(client::SocketId id) {
  const auto closed = owner.sockets_.extract(id);
  if (!closed) return;
  closed.mapped()->up.close();
  owner.dial_next();
}

// A browser opens its WebSockets to one host one at a time.
void Endpoint::dial_next() {
  for (const auto& [socket, connection] : sockets_) {
    if (connection->answers == Connection::handshake_trips) continue;
    if (!std::exchange(connection->is_dialled, true)) connection->up.write("?");
    return;
  }
}

void Endpoint::reach_server(Connection& connection, std::string_view bytes) {
  server::Server& server = network_.server;
  if (bytes.empty()) return server.on_disconnected(connection.id);
  if (connection.requests < Connection::handshake_trips) {
    connection.down.write("!");
    if (++connection.requests < Connection::handshake_trips) return;
    server.on_connected(connection.id, connection.peer, network_.now);
    if (server.on_request(connection.id, connection.peer, network_.now)) return;
    connection.down.close();
    return server.on_disconnected(connection.id);
  }
  const auto cut = static_cast<std::size_t>(network_.random.between(0, std::ssize(bytes)));
  server.on_bytes(connection.id, bytes.substr(0, cut), network_.now);
  server.on_bytes(connection.id, bytes.substr(cut), network_.now);
  network_.flush();
}

void Endpoint::reach_client(Connection& connection, std::string_view bytes) {
  if (!bytes.empty() && connection.answers < Connection::handshake_trips) {
    if (++connection.answers < Connection::handshake_trips) return connection.up.write("?");
    dial_next();
    tell_client(connection.socket, {}, /*has_opened=*/true);
    bytes.remove_prefix(1);
    if (bytes.empty()) return;
  }
  tell_client(connection.socket, bytes, /*has_opened=*/false);
}

// With no bytes, the socket has opened or closed.
void Endpoint::tell_client(client::SocketId socket, std::string_view bytes, bool has_opened) {
  if (!is_running || !sockets_.contains(socket)) return;
  const Time now = network_.now;
  if (now < frozen_until_ || !kept_events_.empty()) {
    return kept_events_.push_back([this, socket, copy = std::string(bytes), has_opened] {
      tell_client(socket, copy, has_opened);
    });
  }
  client::ClientBase& client = base_client();
  if (lanes) lanes->report_to(client);
  if (has_opened) return lanes ? lanes->on_open(socket, now) : client.on_connected(now);
  if (!bytes.empty()) {
    return lanes ? lanes->on_message(socket, bytes, now) : client.on_bytes(bytes, now);
  }
  web_sockets_.close(socket);
  lanes ? lanes->on_close(socket, now) : client.on_disconnected("it hung up", now);
}

}  // namespace framelock::testing
