#pragma once

// The computers at the ends of the fake network.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "net/client/client.h"
#include "net/client/room_lookup.h"
#include "net/client/watcher.h"
#include "net/rollback/netplay.h"
#include "tests/net/fake/endpoint.h"
#include "tests/net/fake/rom.h"
#include "tests/net/fake/scripted_console.h"

namespace framelock::testing {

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

// A browser that has opened an invite.
class LookingMachine final : public Endpoint {
 public:
  LookingMachine(Network& network, const Conditions& its_conditions, std::string code);

  client::ClientBase& base_client() override { return lookup; }

  client::RoomLookup lookup;

 private:
  void run_frame() override;
};

}  // namespace framelock::testing
