#pragma once

// Those who are sent a room's histories: its watchers, and seats that are being briefed. Each is
// sent only as much as it has made way for, so none can hold up a game or fill the server's memory.

#include <cstddef>
#include <map>
#include <memory>
#include <optional>

#include "net/server/input_history.h"
#include "net/server/services.h"

namespace framelock::server {

class Spectators {
 public:
  explicit Spectators(const Services& services) : services_(services) {}

  std::size_t watcher_count() const;

  // It follows the present game from its start, and every later one.
  void add_watcher(ConnectionId id);

  // It is sent the present game's history as it is now.
  void brief(ConnectionId id);

  void remove(ConnectionId id);
  void take_seen(ConnectionId id, std::size_t bytes);

  // Null between games.
  void show(std::shared_ptr<const InputHistory> history) { history_ = std::move(history); }

  // Watchers are sent the rest of their game, and then this.
  void close(const Refusal& refusal, Time now);

  // They are sent nothing more but this.
  void dismiss_watchers(const Refusal& refusal);

  void tell_watchers(const wire::ServerMessage& message);
  void tick(Time now);

 private:
  struct Spectator {
    bool is_watcher = false;
    std::shared_ptr<const InputHistory> history;  // null while a watcher waits for a game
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
