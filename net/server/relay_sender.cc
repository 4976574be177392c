#include "net/server/relay_sender.h"

#include "net/protocol/wire.pb.h"

namespace framelock::server {
namespace {

// Datagrams stop this soon after the client's do, so getting one proves that both ways work.
constexpr std::chrono::milliseconds datagram_lease{250};

}  // namespace

RelaySender::RelaySender(ServerIo& io, Connections& connections, Metrics& metrics)
    : io_(io),
      connections_(connections),
      metrics_(metrics),
      datagram_(std::make_unique<wire::ServerDatagram>()) {}

RelaySender::~RelaySender() = default;

void RelaySender::send(Route& route, std::uint32_t game, const Referee* referee, std::size_t seat,
                       bool on_stream, Time now) {
  wire::Relay& relay = *datagram_->mutable_relay();
  relay.Clear();
  relay.set_game(game);
  if (referee != nullptr) referee->write_relay(seat, relay);
  const auto held = std::chrono::duration_cast<std::chrono::milliseconds>(now - route.clock_at);
  relay.set_echo_ms(route.clock_ms + static_cast<std::uint32_t>(held.count()));
  route.relayed_at = now;

  if (route.peer.port != 0 && now - route.datagram_at < datagram_lease) {
    datagram_->mutable_token()->assign(route.token.view());
    datagram_->SerializeToString(&bytes_);
    io_.send_datagram(route.peer, bytes_);
    ++metrics_.datagrams_sent;
  }
  if (on_stream || route.needs_stream) {
    wire::ServerMessage message;
    *message.mutable_relay() = relay;
    connections_.send(route.connection, message);
  }
}

}  // namespace framelock::server
