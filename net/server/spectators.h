#pragma once

// Spectators are sent a room's input history. They are its watchers, and seats being briefed. Each
// gets more only as it acknowledges, so none can hold up a game or fill the server's memory.

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "net/server/input_history.h"
#include "net/server/services.h"

namespace framelock::server {

class Spectators {
 public:
  explicit Spectators(const Services& services) : services_(services) {}

  std::size_t watcher_count() const;

  // The watcher follows the present game from its start, and every later game.
  void add_watcher(ConnectionId id);

  // Sends the present game's history as it is now.
  void brief(ConnectionId id);

  void remove(ConnectionId id);
  void take_seen(ConnectionId id, std::size_t bytes);

  // `history` is null between games.
  void show(std::shared_ptr<const InputHistory> history);

  // Sends watchers the rest of their game, and then the refusal.
  void close(const Refusal& refusal, Time now);

  // Sends watchers the refusal at once, and nothing more.
  void dismiss_watchers(const Refusal& refusal);

  void tell_watchers(const wire::ServerMessage& message);
  void tick(Time now);

 private:
  struct Spectator {
    bool is_watcher = false;
    std::shared_ptr<const InputHistory> history;  // null while a watcher waits for a game
    std::vector<std::shared_ptr<const InputHistory>> coming = {};  // a watcher's next games
    std::size_t position = 0;
    std::size_t briefing_bytes = 0;
    std::size_t unseen = 0;
  };

  void feed(ConnectionId id, Spectator& spectator);
  bool send_footage(ConnectionId id, Spectator& spectator);

  Services services_;
  std::map<ConnectionId, Spectator> by_connection_;
  std::shared_ptr<const InputHistory> history_;
  std::optional<Refusal> goodbye_;
  std::optional<Time> closed_at_;
};

}  // namespace framelock::server
