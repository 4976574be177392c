#include "tools/dev/bench/net/player.h"

#include <fmt/core.h>

#include "net/protocol/framing.h"

namespace framelock::bench {

Player::Player(Network& network, std::size_t index, server::Datagrams* socket, wire::Hello hello)
    : network_(network), index_(index), socket_(socket) {
  hello.set_protocol_version(protocol::version);
  hello.set_state_version(sim::state_version);
  hello.set_is_browser(socket == nullptr);
  *hello_.mutable_hello() = std::move(hello);
  if (socket == nullptr) {
    lanes_.emplace(static_cast<WebSockets&>(*this)).report_to(*this);
    lanes_->connect();
  } else {
    open(stream_id);
  }
  while (!welcome_.has_ticket()) {
    if (network_.io.run_one_for(std::chrono::seconds(20)) == 0) {
      throw std::runtime_error("the server does not answer");
    }
  }
}

void Player::send_message(const wire::ClientMessage& message) {
  send(stream_id, protocol::framed(message));
}

void Player::send_datagram(std::string_view bytes) {
  if (lanes_) {
    lanes_->send_datagram(bytes);
    return lanes_->update(protocol::steady_time());
  }
  server::Peer to = server::to_peer(network_.server);
  to.local_ip = address_of_player(index_);
  secure::Seal::Buffer buffer;
  socket_->queue(to, seal_.value().seal(bytes, buffer));
}

void Player::take_sealed(std::string_view datagram) {
  secure::Seal::Buffer buffer;
  network_.on_datagram(*this, seal_.value().open(datagram, buffer).value().message);
}

void Player::open(client::SocketId id) {
  server::tcp::socket socket(network_.io, {server::to_address(address_of_player(index_)), 0});
  socket.connect(network_.server);
  lines_[id].socket = std::make_shared<secure::Socket>(std::move(socket));
  lines_[id].socket->connect_tls(network_.tls, "localhost",
                                 [this, id, keep = lines_[id].socket](server::error_code error) {
                                   if (!lines_.contains(id)) return;
                                   // A server that is short of time refuses some handshakes.
                                   error ? on_end(id, error.message()) : upgrade(id);
                                 });
}

void Player::upgrade(client::SocketId id) {
  const auto on_message = [this, id](std::string_view bytes) {
    const Time now = protocol::steady_time();
    lanes_ ? lanes_->on_message(id, bytes, now) : on_bytes(bytes, now);
  };
  lines_[id].stream = secure::WebSocket::connect(
      lines_[id].socket, "localhost", fmt::format("/play{}", lanes_ ? "" : secure::datagrams_query),
      {on_message, [this, id](std::string_view why) { on_end(id, why); }});
  const Time now = protocol::steady_time();
  lanes_ ? lanes_->on_open(id, now) : on_connected(now);
}

void Player::on_end(client::SocketId id, std::string_view why) {
  const Time now = protocol::steady_time();
  lanes_ ? lanes_->on_close(id, now) : on_disconnected(why, now);
}

void Player::send(client::SocketId id, std::string_view bytes) {
  lines_.at(id).stream->send(bytes);
}

void Player::close(client::SocketId id) { lines_.extract(id).mapped().socket->abort(); }

void Player::on_connected(Time /*now*/) { send_message(hello_); }

void Player::on_disconnected(std::string_view why, Time /*now*/) {
  throw std::runtime_error(fmt::format("a player lost the server: {}", why));
}

// Nothing on the stream matters after the Welcome.
void Player::on_bytes(std::string_view bytes, Time /*now*/) {
  if (welcome_.has_ticket()) return;
  std::string_view rest = unread_ += bytes;
  if (!lanes_) {
    constexpr std::size_t size = secure::DatagramKeys::size;
    if (rest.size() < size) return;
    seal_.emplace(secure::DatagramKeys::read(std::span(rest).first<size>()),
                  secure::Seal::End::client);
    rest.remove_prefix(size);
  }
  wire::ServerMessage answer;
  if (protocol::unframe(rest, protocol::max_greeting_bytes, answer) != protocol::Unframed::message)
    return;
  if (!answer.has_welcome()) throw std::runtime_error(answer.goodbye().text());
  welcome_ = answer.welcome();
}

void Player::on_datagram(std::string_view bytes, Time /*now*/) {
  network_.on_datagram(*this, bytes);
}

}  // namespace framelock::bench
