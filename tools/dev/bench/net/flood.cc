#include "tools/dev/bench/net/flood.h"

#include <openssl/ssl.h>

#include <deque>

#include "net/secure/openssl.h"
#include "net/secure/tls.h"
#include "net/server/shell/asio.h"
#include "tools/dev/bench/net/crowd.h"

namespace framelock::bench {
namespace {

std::string client_hello() {
  const secure::Owned<SSL, SSL_free> client(SSL_new(secure::make_client_context().get()));
  SSL_set_bio(client.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  SSL_connect(client.get());
  char* bytes = nullptr;
  const auto size = static_cast<std::size_t>(BIO_get_mem_data(SSL_get_wbio(client.get()), &bytes));
  return {bytes, size};
}

void flood(const std::stop_token& stop, std::uint16_t port, int per_second) {
  constexpr std::size_t first_address = 1 << 15;
  constexpr std::size_t address_count = 256;
  constexpr std::size_t most_open = 512;
  const std::string hello = client_hello();
  boost::asio::io_context io;
  std::deque<server::tcp::socket> open;
  const auto began = std::chrono::steady_clock::now();
  for (std::size_t count = 0; !stop.stop_requested(); ++count) {
    std::this_thread::sleep_until(began + Time(1'000'000 / per_second * count));
    const auto from = server::to_address(address_of_player(first_address + count % address_count));
    server::tcp::socket& socket = open.emplace_back(io, server::tcp::endpoint(from, 0));
    server::error_code refused;
    socket.connect({boost::asio::ip::address_v4::loopback(), port}, refused);
    socket.write_some(boost::asio::buffer(hello), refused);
    if (open.size() > most_open) open.pop_front();
  }
}

}  // namespace

Flood::Flood(std::uint16_t port, int per_second) : thread_(flood, port, per_second) {}

}  // namespace framelock::bench
