// What the server answers to HTTP requests, with no sockets.

#include "net/server/shell/site.h"

#include <zlib.h>

#include "net/server/shell/asio.h"
#include "third_party/catch2.h"

namespace framelock::server {
namespace {

Peer peer_at(const char* ip, bool is_proxy = false) {
  return {.ip = to_ip(asio::ip::make_address(ip)), .is_proxy = is_proxy};
}

std::string header_of(const Answer& answer, const std::string& name) {
  const std::size_t at = answer.head.find("\r\n" + name + ": ");
  if (at == std::string::npos) return "";
  const std::size_t start = at + name.size() + 4;
  return answer.head.substr(start, answer.head.find('\r', start) - start);
}

int status_of(const Answer& answer) {
  return answer.upgrade ? 101 : std::stoi(answer.head.substr(9));
}

std::string gunzipped(std::string_view bytes) {
  std::string in(bytes);
  std::string out(1 << 16, '\0');
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(in.data()),
                  .avail_in = static_cast<uInt>(in.size()),
                  .next_out = reinterpret_cast<Bytef*>(out.data()),
                  .avail_out = static_cast<uInt>(out.size())};
  inflateInit2(&stream, 16 + MAX_WBITS);
  CHECK(inflate(&stream, Z_FINISH) == Z_STREAM_END);
  inflateEnd(&stream);
  return out.substr(0, stream.total_out);
}

struct Visits {
  Answer ask(const std::string& line, const std::string& headers = "") const {
    return site.answer(line + " HTTP/1.1\r\nHost: " + host + "\r\n" + headers + "\r\n", peer,
                       is_encrypted);
  }

  Answer play(const std::string& headers = "", const std::string& query = "") const {
    return ask("GET /play" + query,
               "Connection: keep-alive, Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: "
               "13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n" +
                   headers);
  }

  std::string module = std::string(5000, 'w');
  std::vector<PageFile> page{{"index.html", "<p>"}, {"framelock.wasm", module}, {"a.js", "1"}};
  Site site{page, std::nullopt};
  Peer peer = peer_at("203.0.113.9");
  std::string host = "example.org:7460";
  bool is_encrypted = true;
};

TEST_CASE_METHOD(Visits, "files are sent with their types and the page's policy") {
  const Answer index = ask("GET /?from=chat");
  CHECK(index.file == "<p>");
  CHECK(index.keeps_alive);
  CHECK(header_of(index, "Content-Type") == "text/html; charset=utf-8");
  CHECK(header_of(index, "Content-Security-Policy").starts_with("default-src 'none'; "));
  CHECK(header_of(index, "X-Content-Type-Options") == "nosniff");
  CHECK(header_of(index, "Referrer-Policy") == "no-referrer");
  CHECK(header_of(ask("GET /framelock.wasm"), "Content-Type") == "application/wasm");
  CHECK(header_of(ask("GET /a.js"), "Content-Type").starts_with("text/javascript"));
  CHECK(ask("GET /site.json").file == R"({"version":1,"server":"play","game":null})");
  CHECK_FALSE(ask("GET /", "Connection: close\r\n").keeps_alive);

  const Answer head = ask("HEAD /framelock.wasm");
  CHECK(header_of(head, "Content-Length") == "5000");
  CHECK(head.file.empty());
  CHECK(ask("HEAD /missing").head.ends_with("\r\n\r\n"));
}

TEST_CASE_METHOD(Visits, "a file is gzipped only for a client that takes that") {
  const Answer small = ask("GET /framelock.wasm", "Accept-Encoding: br, GZIP;q=0.5\r\n");
  CHECK(header_of(small, "Content-Encoding") == "gzip");
  CHECK(header_of(small, "Content-Length") == std::to_string(small.file.size()));
  CHECK(gunzipped(small.file) == module);
  CHECK(ask("GET /framelock.wasm", "Accept-Encoding: gzip;q=0\r\n").file == module);
  CHECK(ask("GET /framelock.wasm").file == module);
}

TEST_CASE_METHOD(Visits, "a file that the client has is not sent again, unless it has changed") {
  const std::string condition = "If-None-Match: " + header_of(ask("GET /a.js"), "ETag") + "\r\n";
  CHECK(status_of(ask("GET /a.js", condition)) == 304);
  CHECK(ask("GET /a.js", condition).file.empty());
  page.back().bytes = "2";
  site = Site(page, std::nullopt);
  CHECK(ask("GET /a.js", condition).file == "2");
}

TEST_CASE_METHOD(Visits, "a request that the site has no use for ends its connection") {
  for (const auto& [answer, status] :
       {std::pair(ask("GET /../index.html"), 404), std::pair(ask("POST /"), 405),
        std::pair(ask("GET /", "Content-Length: 5\r\n"), 400),
        std::pair(ask("GET /", "Transfer-Encoding: chunked\r\n"), 400),
        std::pair(ask("GET / /"), 400), std::pair(ask("GET /play"), 426)}) {
    CHECK(status_of(answer) == status);
    CHECK_FALSE(answer.keeps_alive);
  }
}

TEST_CASE_METHOD(Visits, "a page from anywhere may play over TLS, and a window asks for keys") {
  CHECK_FALSE(play("Origin: https://me.itch.io\r\n").upgrade.value().wants_datagrams);
  CHECK(play("", "?datagrams").upgrade.value().wants_datagrams);
}

TEST_CASE_METHOD(Visits, "plain HTTP from another machine gets only a redirect") {
  is_encrypted = false;
  CHECK(header_of(ask("GET /a.js"), "Location") == "https://example.org:7460/a.js");
  host = "localhost";
  CHECK(status_of(play("X-Forwarded-For: 127.0.0.1\r\n")) == 307);
  host = "example.org/<script>";
  CHECK(status_of(ask("GET /")) == 400);
  site = Site(page, secure::parse_url("https://play.example.org/eu"));
  CHECK(header_of(ask("GET /a.js"), "Location") == "https://play.example.org/eu/a.js");
}

TEST_CASE_METHOD(Visits, "plain HTTP on loopback is only for this machine's own pages") {
  is_encrypted = false;
  peer = peer_at(GENERATE("127.0.0.1", "::1"));
  for (const char* name : {"localhost:7460", "127.0.0.1:7460", "[::1]"}) {
    host = name;
    CHECK(status_of(play("Origin: http://localhost:8000\r\n")) == 101);
  }
  CHECK(status_of(play("Origin: https://example.org\r\n")) == 403);
  CHECK(status_of(play("Origin: null\r\n")) == 403);
  for (const char* rebound :
       {"example.org:7460", "localhost.example.org", "127.0.0.1.example.org"}) {
    host = rebound;
    CHECK(status_of(play()) == 307);
  }
}

TEST_CASE_METHOD(Visits, "a proxy that was not named is told the option") {
  is_encrypted = false;
  peer = peer_at("127.0.0.1");
  host = GENERATE("example.org", "127.0.0.1:7460");
  for (const Answer& answer : {play("X-Forwarded-For: 203.0.113.9\r\n"),
                               play("Forwarded: for=203.0.113.9\r\n"), play("", "?datagrams")}) {
    CHECK(status_of(answer) == 403);
    CHECK(answer.head.ends_with("--trusted-proxy 127.0.0.1\n"));
  }
}

TEST_CASE_METHOD(Visits, "only a trusted proxy's last address is believed") {
  const std::string chain =
      "X-Forwarded-For: 10.0.0.1\r\nX-Forwarded-For: 10.0.0.2, 2001:db8::7\r\n";
  CHECK(play(chain).client.ip == peer.ip);
  CHECK_FALSE(play(chain).upgrade.value().is_forwarded);

  is_encrypted = false;
  peer = peer_at("192.168.1.2", /*is_proxy=*/true);
  CHECK(play(chain).client.ip == peer_at("2001:db8::7").ip);
  CHECK_FALSE(play(chain).client.is_proxy);
  CHECK(play(chain).upgrade.value().is_forwarded);
  CHECK(status_of(play()) == 403);
  CHECK(status_of(play("X-Forwarded-For: 10.0.0.1, unknown\r\n")) == 400);
  CHECK(status_of(play(chain + "X-Forwarded-Proto: http\r\n")) == 307);
}

}  // namespace
}  // namespace framelock::server
