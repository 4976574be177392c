#pragma once

// Lookups are the connections that ask about a room without joining it. They are sent its Rosters,
// and may download its shared ROM, even while that still arrives.

#include <cstddef>
#include <map>
#include <optional>

#include "net/server/services.h"
#include "net/server/shared_rom.h"

namespace framelock::server {

class Lookups {
 public:
  // `rom` is the room's, and must outlive this.
  Lookups(const Services& services, const std::optional<SharedRom>& rom)
      : services_(services), rom_(rom) {}

  std::size_t count() const { return by_connection_.size(); }
  bool has(ConnectionId id) const { return by_connection_.contains(id); }

  void add(ConnectionId id);
  void remove(ConnectionId id);

  // Returns false, and does nothing, if the message is out of turn.
  [[nodiscard]] bool receive(ConnectionId id, const wire::ClientMessage& message);

  void tell(const wire::ServerMessage& message);

  // Call when the ROM has grown or gone, and on each tick.
  void feed_all();

  void dismiss_all(const Refusal& refusal);

 private:
  struct Lookup {
    std::optional<std::size_t> position;  // in the ROM, once it has asked for that
    std::size_t backlog = 0;              // after the latest message, so there may be less by now
  };

  void feed(ConnectionId id, Lookup& lookup);

  Services services_;
  const std::optional<SharedRom>& rom_;
  std::map<ConnectionId, Lookup> by_connection_;
};

}  // namespace framelock::server
