#pragma once

// A server and its clients on a fake clock and network. One seed gives one history.

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "net/server/server.h"
#include "tests/net/fake/clock.h"
#include "tests/net/fake/machine.h"
#include "tests/net/fake/random.h"
#include "tests/net/fake/server_io.h"

namespace framelock::testing {

class Network final : public FakeServerIo, public Clock {
 public:
  // A test may speak to the server itself on connections from this one on. Answers go nowhere.
  static constexpr server::ConnectionId first_stray_id = 1 << 20;

  explicit Network(std::uint32_t seed = 1, const server::Limits& limits = {});

  // Hosts a room and fills it, with a machine for each conditions. Seats go in that order. For a
  // ROM, each brings a save of its own.
  void seat(client::Host host, const std::vector<Conditions>& players, const PadScript& script);
  void seat(const formats::OwnedPack& game, const std::vector<Conditions>& players,
            const PadScript& script, std::optional<std::uint32_t> input_delay = {});

  // Starts one more machine, and waits until it has a seat.
  Machine& seat_one(const client::RoomRequest& request, const Conditions& conditions,
                    const PadScript& script, std::optional<server::Peer::Ip> ip = {});

  // Returns what the next guest of the first machine's room asks for.
  client::Join next_guest() const;

  // Runs that machine's program again, at its latest address, to join its room. A browser has kept
  // its ticket and its ROM.
  Machine& restart(const Machine& killed);

  WatchingMachine& watch(const Conditions& conditions);
  LookingMachine& look_up(const Conditions& conditions);

  // Has every client play so many games to this frame, and leave. Returns whether all that run are
  // over in time.
  bool finish_at(std::uint32_t last_frame, Time most, std::uint32_t games = 1);

  // Of the only room, counting from 0.
  const std::string& recording(std::uint32_t game = 0) const;

  Machine& operator[](std::size_t seat) { return machines[seat]; }

  std::size_t send(server::ConnectionId id, std::string_view bytes) override;
  void close(server::ConnectionId id) override;
  void send_datagram(const server::Peer& to, std::string_view bytes) override;

  Random random;
  server::Server server;
  std::deque<Machine> machines;
  std::deque<WatchingMachine> watchers;
  std::deque<LookingMachine> lookups;

  // Machines go back to the room on that frame of each game, and leave on that of the last.
  struct Schedule {
    std::uint32_t frames = UINT32_MAX;
    std::uint32_t games = 1;
  } schedule;

 private:
  friend class Endpoint;

  void tick();
  void flush();

  std::vector<TcpFlow*> connections_{nullptr};  // the server's side of each
  std::vector<Endpoint*> endpoints_{nullptr};   // by port
  bool is_flush_due_ = false;
};

}  // namespace framelock::testing
