#include <array>
#include <cstdlib>

#include "net/secure/pins.h"
#include "net/secure/url.h"
#include "net/server/shell/datagram_sessions.h"
#include "net/server/shell/site.h"
#include "tests/fuzz/targets.h"
#include "tools/base/error.h"

namespace framelock::fuzz {
namespace {

// A line break from the request must never reach the response's headers.
void check_headers(std::string_view response) {
  const std::string_view head = response.substr(0, server::find_request(response).value());
  for (std::size_t at = 0; at < head.size(); ++at) {
    if (head.substr(at, 2) == "\r\n") {
      ++at;
    } else if (head[at] < ' ' || head[at] > '~') {
      std::abort();
    }
  }
}

void feed_http(std::string_view bytes) {
  static const server::Site site(std::array{server::PageFile{"index.html", "<p>"}}, std::nullopt);
  const std::string_view head = bytes.substr(0, server::find_request(bytes).value_or(bytes.size()));
  const server::Peer loopback{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
  const server::Peer stranger{{0x20, 0x01, 0x0D, 0xB8}};
  const server::Peer proxy{.ip = stranger.ip, .is_proxy = true};
  for (const server::Peer& peer : {loopback, stranger, proxy}) {
    for (const bool is_encrypted : {false, true}) {
      const server::Answer answer = site.answer(head, peer, is_encrypted);
      if (!answer.upgrade) check_headers(answer.head);
      if (peer.is_proxy) continue;
      const bool is_served = answer.upgrade || !answer.file.empty();
      if (answer.client.ip != peer.ip || (is_served && !is_encrypted && peer.ip == stranger.ip)) {
        std::abort();
      }
    }
  }
}

void feed_pins(std::string_view bytes) {
  secure::Pins pins;
  try {
    pins = secure::parse_pins(bytes);
  } catch (const std::runtime_error& error) {
    throw InputError(error.what());
  }
  if (secure::parse_pins(to_text(pins)) != pins) std::abort();
}

void feed_url(std::string_view bytes) {
  secure::Url url;
  try {
    url = secure::parse_url(bytes);
  } catch (const std::invalid_argument& error) {
    throw InputError(error.what());
  }
  if (secure::parse_url(to_string(url)) != url) std::abort();
}

// The bytes are a forgery, then a message, then the order in which true datagrams arrive.
void feed_sealed(std::string_view bytes) {
  const server::Peer client{.port = 1};
  server::DatagramSessions sessions(/*max_closed=*/1);
  secure::Seal seal(sessions.start(1, client, 0), secure::Seal::End::client);
  if (sessions.open(client, bytes, {})) std::abort();

  const std::string_view message = bytes.substr(0, protocol::max_message_bytes);
  std::array<std::string, 256> sent;
  secure::Seal::Buffer buffer;
  for (std::string& each : sent) each = seal.seal(message, buffer);
  std::array<bool, sent.size()> was_opened{};
  int newest = 0;
  for (const std::uint8_t next : protocol::as_bytes(bytes)) {
    const auto opened = sessions.open(client, sent[next], {});
    if (opened.has_value() != (!was_opened[next] && next > newest - 64)) std::abort();
    if (!opened) continue;
    if (opened->message != message) std::abort();
    was_opened[next] = true;
    newest = std::max<int>(newest, next);
  }
}

}  // namespace

std::span<const Target> secure_targets() {
  static constexpr std::array<Target, 4> targets{
      {{"http", feed_http}, {"pins", feed_pins}, {"url", feed_url}, {"sealed", feed_sealed}}};
  return targets;
}

}  // namespace framelock::fuzz
