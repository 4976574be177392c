#include "net/server/shell/datagram_sessions.h"

#include "net/server/shell/http_limits.h"

namespace framelock::server {

std::size_t DatagramSessions::HashAddress::operator()(const Address& address) const {
  const auto& [ip, port] = address;
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(ip.data()), ip.size()}) +
         port;
}

secure::DatagramKeys DatagramSessions::start(ConnectionId id, const Peer& client,
                                             std::uint16_t port) {
  while (++last_key_id_ == 0 || sessions_.contains(last_key_id_)) continue;
  const auto keys = secure::DatagramKeys::random(last_key_id_, port);
  sessions_.emplace(keys.id, Session{{keys, secure::Seal::End::server}, {client.ip}});
  by_connection_[id] = keys.id;
  return keys;
}

void DatagramSessions::on_disconnected(ConnectionId id, Time now) {
  const auto entry = by_connection_.extract(id);
  if (entry.empty()) return;
  const std::uint32_t key_id = entry.mapped();
  if (sessions_.at(key_id).peer.port == 0) return erase(key_id);
  closed_.emplace_back(now + key_linger_time, key_id);
  tick(now);
}

void DatagramSessions::tick(Time now) {
  while (!closed_.empty() && (closed_.size() > max_closed_ || closed_.front().first <= now)) {
    erase(closed_.front().second);
    closed_.pop_front();
  }
}

std::optional<DatagramSessions::Opened> DatagramSessions::open(const Peer& from,
                                                               std::string_view datagram,
                                                               Time now) {
  const auto found = sessions_.find(secure::key_id_of(datagram));
  if (found == sessions_.end() || found->second.peer.ip != from.ip || from.port == 0) return {};
  Session& session = found->second;
  // Even a repeat shows that the port is alive, since a stranger's copy may have come first.
  const bool is_from_its_port = from.port == session.peer.port;
  if (is_from_its_port) session.heard_at = now;
  const auto opened = session.seal.open(datagram, opened_);
  if (!opened) return {};

  const bool may_move =
      session.peer.port == 0 || (opened->is_newest && now - session.heard_at > port_silence);
  if (!is_from_its_port && may_move) {
    if (!move_to(session, from)) return {};
    session.heard_at = now;
  }
  return Opened{session.peer, opened->message};
}

// An address belongs to one session, or a neighbour who forged it would be sent another's messages
// under their own key.
bool DatagramSessions::move_to(Session& session, const Peer& from) {
  if (!by_address_.try_emplace({from.ip, from.port}, &session).second) return false;
  by_address_.erase({session.peer.ip, session.peer.port});
  session.peer = from;
  return true;
}

std::optional<std::string_view> DatagramSessions::seal(const Peer& to, std::string_view message) {
  const auto found = by_address_.find({to.ip, to.port});
  if (found == by_address_.end() || message.size() > protocol::max_message_bytes) return {};
  return found->second->seal.seal(message, sealed_);
}

void DatagramSessions::erase(std::uint32_t key_id) {
  const Peer& peer = sessions_.at(key_id).peer;
  by_address_.erase({peer.ip, peer.port});
  sessions_.erase(key_id);
}

}  // namespace framelock::server
