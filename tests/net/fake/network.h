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

#include "net/client/client.h"
#include "net/server/server.h"
#include "tests/net/fake/dice.h"
#include "tests/net/fake/outside.h"
#include "tests/net/fake/player.h"

namespace framelock::testing {

using protocol::Time;

// The path between one client and the server, the same in both directions.
struct Weather {
  Time round_trip{};
  Time jitter{};  // each packet is up to this much early or late, so datagrams overtake each other
  int loss_percent = 0;
  int duplicate_percent = 0;
  int drift_ppm = 0;  // how much longer the client's frames are
  bool blocks_datagrams = false;
};

class Network;

// A client, with a console at the other end of its adapter.
class Machine final : public client::Transport {
 public:
  Machine(Network& network, const Weather& its_weather, const Reel& script, client::Wish wish);

  // Nothing gets through for so long. Streams catch up afterwards.
  void partition(Time length);

  // Both ends see the connection break.
  void reset_connection();

  void connect() override;
  void send(std::string_view bytes) override;
  void send_datagram(std::string_view bytes) override;

  Weather weather;
  bool is_running = true;        // false for a process that has been killed
  bool is_frozen = false;        // the console has hung, but not the client
  std::optional<Player> player;  // from the moment of being seated
  std::string news;

 private:
  friend class Network;

  void run_frame();
  Time flight_time();
  void by_stream(Time& last_arrival, std::function<void()> arrive);
  void by_datagram(const std::function<void()>& arrive);
  void hang_up();

  Network& network_;
  Reel script_;
  server::Peer peer_;
  server::ConnectionId connection_ = 0;
  Time partitioned_until_{};
  Time last_up_{};
  Time last_down_{};

 public:
  client::Client client;  // last, for it dials as it is made
};

class Network final : public FakeOutside {
 public:
  explicit Network(std::uint32_t seed = 1);

  // Hosts a room and fills it, with a machine for each weather. Seats go in that order.
  void seat(const formats::OwnedPack& game, const std::vector<Weather>& weathers,
            const Reel& script, std::optional<std::uint32_t> input_delay = {});

  void after(Time delay, std::function<void()> event);
  void run_for(Time length);

  // Returns whether `is_done` came true in time.
  bool run_until(const std::function<bool()>& is_done, Time most);

  // Has every client play to this frame and leave. Returns whether all that run are over in time.
  bool finish_at(std::uint32_t last_frame, Time most);

  // The only room's recording.
  const std::string& recording() const { return matches.begin()->second; }

  Machine& operator[](std::size_t seat) { return machines[seat]; }

  std::size_t send(server::ConnectionId id, std::string_view bytes) override;
  void close(server::ConnectionId id) override;
  void send_datagram(const server::Peer& to, std::string_view bytes) override;

  Time now = std::chrono::hours(1);
  Dice dice;
  server::Server server{*this, {}};
  std::deque<Machine> machines;

 private:
  friend class Machine;

  void tick();

  std::multimap<Time, std::function<void()>> events_;  // those of one moment stay in order
  std::vector<Machine*> owners_{nullptr};              // by connection
};

}  // namespace framelock::testing
