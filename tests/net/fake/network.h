#pragma once

// A server and its clients on a fake clock and network. One seed gives one history.

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "net/server/server.h"
#include "tests/net/fake/machine.h"
#include "tests/net/fake/random.h"
#include "tests/net/fake/server_io.h"

namespace framelock::testing {

class Network final : public FakeServerIo {
 public:
  explicit Network(std::uint32_t seed = 1);

  // Hosts a room and fills it, with a machine for each conditions. Seats go in that order. For a
  // ROM, each brings a save of its own.
  void seat(client::Host host, const std::vector<Conditions>& weathers, const PadScript& script);
  void seat(const formats::OwnedPack& game, const std::vector<Conditions>& weathers,
            const PadScript& script, std::optional<std::uint32_t> input_delay = {});

  // Runs that machine's program again, at the same address, to join its room.
  Machine& restart(const Machine& killed);

  WatchingMachine& watch(const Conditions& conditions);

  void after(Time delay, std::function<void()> event);
  void run_for(Time length);

  // Returns whether `is_done` came true in time.
  bool run_until(const std::function<bool()>& is_done, Time most);

  // Has every client play so many games to this frame, and leave. Returns whether all that run are
  // over in time.
  bool finish_at(std::uint32_t last_frame, Time most, std::uint32_t games = 1);

  // Of the only room, counting from 0.
  const std::string& recording(std::uint32_t game = 0) const;

  Machine& operator[](std::size_t seat) { return machines[seat]; }

  std::size_t send(server::ConnectionId id, std::string_view bytes) override;
  void close(server::ConnectionId id) override;
  void send_datagram(const server::Peer& to, std::string_view bytes) override;

  Time now = std::chrono::hours(1);
  Random random;
  server::Server server{*this, {}};
  std::deque<Machine> machines;
  std::deque<WatchingMachine> watchers;

  // Machines go back to the room on that frame of each game, and leave on that of the last.
  struct Schedule {
    std::uint32_t frames = UINT32_MAX;
    std::uint32_t games = 1;
  } schedule;

 private:
  friend class Endpoint;

  void tick();
  void flush();

  std::multimap<Time, std::function<void()>> events_;  // those of one moment stay in order
  std::vector<Endpoint*> owners_{nullptr};             // by connection
  std::vector<Endpoint*> endpoints_{nullptr};          // by port
  bool is_flush_due_ = false;
};

}  // namespace framelock::testing
