#pragma once

// The computers at the ends of the fake network.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "net/client/client.h"
#include "net/client/watcher.h"
#include "net/rollback/netplay.h"
#include "net/server/server_io.h"
#include "tests/net/fake/rom.h"
#include "tests/net/fake/scripted_console.h"

namespace framelock::testing {

using protocol::Time;

// The path between one client and the server, the same in both directions.
struct Conditions {
  Time round_trip{};
  Time jitter{};  // each packet is up to this much early or late, so datagrams overtake each other
  int loss_percent = 0;
  int duplicate_percent = 0;
  int drift_ppm = 0;  // how much longer the client's frames are
  bool blocks_datagrams = false;
};

class Network;

// One program's sockets and frame loop.
class Endpoint : public client::Transport {
 public:
  // With no `ip`, it has one of its own.
  Endpoint(Network& network, const Conditions& its_conditions, std::optional<server::Peer::Ip> ip);

  // Nothing gets through for so long. Streams catch up afterwards.
  void partition(Time length);

  // Both ends see the connection break.
  void reset_connection();

  // The program ends, and its system closes the connection.
  void kill();

  void connect() override;
  void send(std::string_view bytes) override;
  void send_datagram(std::string_view bytes) override;

  virtual client::ClientBase& base_client() = 0;
  const server::Peer& peer() const { return peer_; }

  Conditions conditions;
  bool is_running = true;  // false for a process that has gone
  std::string news;

 protected:
  virtual void run_frame() = 0;

  Network& network_;
  Time busy_for_{};  // the latest frame; later ones make up for one that overran

 private:
  friend class Network;

  void keep_running();
  Time flight_time();
  void by_stream(Time& last_arrival, std::function<void()> arrive);
  void by_datagram(const std::function<void()>& arrive);
  void hang_up();

  server::Peer peer_;
  server::ConnectionId connection_ = 0;
  Time behind_{};
  Time partitioned_until_{};
  Time last_up_{};
  Time last_down_{};
};

// A client, with a console at the other end of its adapter, or with all of a ROM's.
class Machine final : public Endpoint {
 public:
  Machine(Network& network, const Conditions& its_conditions, const PadScript& its_script,
          client::RoomRequest its_request, std::optional<server::Peer::Ip> ip = {});

  client::ClientBase& base_client() override { return client; }

  PadScript script;  // the first game's
  client::RoomRequest request;
  bool is_frozen = false;  // the console has hung, but not the client
  Time frame_cost = std::chrono::milliseconds(3);

  // Of the present game.
  std::optional<ScriptedConsole> player;
  std::optional<FakeConsoles> consoles;
  std::optional<rollback::Netplay> netplay;

  struct Memory {
    std::vector<rollback::Hashes> confirmed;  // from frame 1; a pack has only the first of each
    std::uint32_t checked = 0;
  };
  std::map<std::uint32_t, Memory> games;

  client::Client client;  // last, for it dials as it is made

 private:
  void run_frame() override;
  void run_pack(Memory& memory);
  void run_rom(Memory& memory);
};

class WatchingMachine final : public Endpoint {
 public:
  WatchingMachine(Network& network, const Conditions& its_conditions, client::WatchRequest request);

  client::ClientBase& base_client() override { return watcher; }

  std::vector<protocol::Match> games;  // that it has had to their ends
  client::Watcher watcher;

 private:
  void run_frame() override;
};

}  // namespace framelock::testing
