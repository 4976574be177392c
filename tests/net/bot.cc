// bot ADDRESS FRAMES [CODE]: hosts a room for two, or joins one, and plays so many frames.
// It prints its token in hex, for tests that look for it.

#include <fmt/format.h>

#include <cstdio>

#include "net/client/sockets.h"
#include "net/protocol/framing.h"
#include "net/protocol/wire.pb.h"
#include "tests/net/fake/scripted_console.h"

using namespace framelock;

namespace {

struct TokenPrinter final : client::Transport {
  explicit TokenPrinter(client::Transport& real) : next(real) {}

  void connect() override { next.connect(); }
  void send(std::string_view bytes) override { next.send(bytes); }
  void send_datagram(std::string_view bytes) override {
    if (!datagram.has_ticket() && protocol::parse(bytes, datagram)) {
      fmt::print("token {:02x}\n", fmt::join(protocol::as_bytes(datagram.ticket().token()), ""));
    }
    next.send_datagram(bytes);
  }

  client::Transport& next;
  wire::ClientDatagram datagram;
};

}  // namespace

int main(int argc, char** argv) try {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  client::RoomRequest request = client::Host{testing::pack_of(testing::arena()), 2};
  if (argc > 3) request = client::Join{argv[3]};
  const secure::Url server = secure::parse_url(argv[1]);
  client::Sockets sockets(server, client::resolve(server.address),
                          client::check_with_pins(server.address));
  TokenPrinter transport(sockets);
  client::Client client(transport, request, protocol::steady_time());
  client.end_at(static_cast<std::uint32_t>(std::stoul(argv[2])));

  std::optional<testing::ScriptedConsole> player;
  for (std::uint32_t told = 0; !client.is_over();) {
    sockets.wait_until(protocol::steady_time() + protocol::frame_time, client);
    if (!player && client.phase() == client::Phase::seated) {
      player.emplace(formats::OwnedPack::from_bytes(protocol::as_bytes(client.pack())),
                     testing::PadScript{});
      fmt::print("room {}\n", client.code());
    }
    if (player) player->run_frame_with(client);
    client.update(protocol::steady_time());
    for (; told + 60 <= client.checked(); told += 60) fmt::print("checked {}\n", told + 60);
  }
  fmt::print(stderr, "{}\n", client.failure());
  return client.phase() == client::Phase::done ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "bot: %s\n", error.what());
  return 2;
}
