#pragma once

// Watcher follows a room, with no I/O. It receives each game's match, from the start, as it grows.

#include <cstddef>
#include <deque>
#include <optional>
#include <string>

#include "net/client/client_base.h"
#include "net/protocol/match.h"

namespace framelock::client {

struct WatchRequest {
  std::string code;
  std::optional<protocol::RomIdentity> rom = {};  // the watcher's own, for a room that plays one
  bool is_browser = false;
};

class Watcher final : public ClientBase {
 public:
  Watcher(Transport& transport, WatchRequest request, Time now);

  void on_disconnected(std::string_view why, Time now) override;

  // This is valid once the server has let the watcher in.
  std::size_t player_count() const { return seats().size(); }

  // Returns the oldest game that has not been put away, or null. It grows until it has `ended`.
  const protocol::Match* game() const;
  void pop_game() { games_.pop_front(); }

 private:
  void write_request(wire::Hello& hello) const override;
  void receive(const wire::ServerMessage& message, Time now) override;
  void update_seated(Time now) override;
  void take_footage(bool is_first, std::string_view bytes);

  std::string asked_code_;
  std::deque<protocol::MatchReader> games_;
};

}  // namespace framelock::client
