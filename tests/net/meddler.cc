// meddler PORT: relays to that port, and copies all that passes to tcp.bin and udp.bin. Each
// datagram is sent altered, then as it was, then again; one for the server is also sent from
// another port.

#include <fstream>

#include "tests/net/relay.h"

namespace framelock::server {
namespace {

class Meddler final : public Relay {
 public:
  using Relay::Relay;

  void report() const {
    fmt::print("passed {}\nanswers to the other port {}\n", passed_, stranger_.available());
  }

 private:
  void pass_bytes(tcp::socket& to, std::string bytes) override {
    tcp_ << bytes << std::flush;
    write(to, bytes);
  }

  void pass_datagram(udp::socket& from, const udp::endpoint& to, std::string bytes) override {
    udp_ << bytes << std::flush;
    std::string altered = bytes;
    ++turn_;
    char& byte = altered.at(turn_ % altered.size());
    byte = static_cast<char>(byte ^ 1 << turn_ / altered.size() % 8);
    for (const std::string& each : {altered, bytes, bytes}) send(from, to, each);
    if (to.port() != server_port_) return;
    send(stranger_, to, bytes);
    ++passed_;
  }

  std::ofstream tcp_{"tcp.bin"};
  std::ofstream udp_{"udp.bin"};
  udp::socket stranger_{io_, udp::endpoint(loopback_, 0)};
  std::size_t turn_ = 0;
  std::size_t passed_ = 0;  // true datagrams, towards the server
};

}  // namespace
}  // namespace framelock::server

int main(int, char** argv) try {
  framelock::server::Meddler meddler(static_cast<std::uint16_t>(std::stoul(argv[1])));
  meddler.run();
  meddler.report();
} catch (const std::exception& error) {
  fmt::print(stderr, "meddler: {}\n", error.what());
  return 1;
}
