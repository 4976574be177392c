#include "net/server/lookups.h"

#include "net/protocol/wire.pb.h"

namespace framelock::server {
namespace {

constexpr std::size_t download_chunk_bytes = 16 << 10;

}  // namespace

void Lookups::add(ConnectionId id) {
  by_connection_[id] = {};
  ++services_.metrics.lookups;
}

void Lookups::remove(ConnectionId id) { services_.metrics.lookups -= by_connection_.erase(id); }

bool Lookups::receive(ConnectionId id, const wire::ClientMessage& message) {
  Lookup& lookup = by_connection_.at(id);
  if (message.has_download() && !lookup.position) {
    if (rom_ && message.download().from() > rom_->received().size()) return false;
    lookup.position = message.download().from();
    services_.connections.find(id)->allowed_backlog += download_backlog_bytes;
  } else if (!message.has_seen()) {
    return false;
  }
  // The answer keeps the client from timing out, and shows how much the connection has taken.
  wire::ServerMessage answer;
  answer.mutable_rom_chunk();
  lookup.backlog = services_.connections.send(id, answer);
  feed(id, lookup);
  return true;
}

void Lookups::tell(const wire::ServerMessage& message) {
  for (const auto& [id, lookup] : by_connection_) services_.connections.send(id, message);
}

void Lookups::feed_all() {
  for (auto next = by_connection_.begin(); next != by_connection_.end();) {
    auto& [id, lookup] = *next++;
    feed(id, lookup);
  }
}

void Lookups::feed(ConnectionId id, Lookup& lookup) {
  if (lookup.position && !rom_) {
    services_.connections.dismiss(
        id, {wire::Goodbye::NOT_SHARED,
             "the host does not share the ROM, or did not finish sending it; use your own copy"});
  }
  while (services_.connections.find(id) != nullptr) {
    if (!lookup.position || lookup.backlog >= download_backlog_bytes) return;
    const std::string_view chunk = rom_->received().substr(*lookup.position, download_chunk_bytes);
    if (chunk.empty()) return;
    wire::ServerMessage message;
    message.mutable_rom_chunk()->set_rom(chunk.data(), chunk.size());
    *lookup.position += chunk.size();
    services_.metrics.rom_bytes_sent += chunk.size();
    lookup.backlog = services_.connections.send(id, message);
  }
  remove(id);
}

void Lookups::dismiss_all(const Refusal& refusal) {
  while (!by_connection_.empty()) {
    const ConnectionId id = by_connection_.begin()->first;
    services_.connections.dismiss(id, refusal);
    remove(id);
  }
}

}  // namespace framelock::server
