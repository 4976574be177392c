#include "net/server/shell/site.h"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <cctype>
#include <memory>
#include <utility>

#include "net/secure/seal.h"
#include "net/server/shell/asio.h"

namespace framelock::server {
namespace {

constexpr std::string_view site_json = R"({"version":1,"server":"play","game":null})";

constexpr std::string_view policy_headers =
    "Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; "
    "worker-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: no-referrer\r\n";

constexpr std::string_view bad_request = "400 Bad Request";
constexpr std::string_view forbidden = "403 Forbidden";

std::string_view type_of(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> types[] = {
      {".html", "text/html; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".mjs", "text/javascript; charset=utf-8"},
      {".txt", "text/plain; charset=utf-8"},
      {".json", "application/json"},
      {".webmanifest", "application/manifest+json"},
      {".wasm", "application/wasm"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".ico", "image/x-icon"}};
  for (const auto& [ending, type] : types) {
    if (name.ends_with(ending)) return type;
  }
  return "application/octet-stream";
}

std::string gzip_if_smaller(std::string_view bytes) {
  constexpr int level = 9;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string out(bytes.size(), '\0');
  out.resize(libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(), out.data(),
                                      out.size()));
  out.shrink_to_fit();
  return out;
}

std::optional<Peer::Ip> parse_ip(const std::string& text) {
  error_code error;
  const asio::ip::address address = asio::ip::make_address(text, error);
  return error ? std::nullopt : std::optional(to_ip(address));
}

bool is_loopback(const Peer::Ip& ip) { return to_address(ip).is_loopback(); }

// Reads a Host header, or the same part of an Origin.
std::optional<secure::Url> parse_authority(std::string_view text) try {
  if (text.find_first_of("/#") != std::string_view::npos) return std::nullopt;
  return secure::parse_url(fmt::format("https://{}", text));
} catch (const std::invalid_argument&) {
  return std::nullopt;
}

// Any other name could be a stranger's, which DNS has pointed at this machine.
bool names_loopback(std::string_view authority) {
  const std::optional<secure::Url> url = parse_authority(authority);
  if (!url) return false;
  const std::optional<Peer::Ip> ip = parse_ip(url->address.host);
  return ip ? is_loopback(*ip) : url->address.host == "localhost";
}

bool is_from_local_page(const Request& request) {
  if (!request.origin) return true;
  const std::size_t slashes = request.origin->find("://");
  return slashes != std::string::npos && names_loopback(request.origin->substr(slashes + 3));
}

}  // namespace

std::string closing_response(std::string_view status, std::string_view text,
                             std::string_view headers) {
  return fmt::format(
      "HTTP/1.1 {}\r\n{}{}Content-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n"
      "Connection: close\r\n\r\n{}\n",
      status, policy_headers, headers, text.size() + 1, text);
}

Site::Site(std::span<const PageFile> page, std::optional<secure::Url> public_url)
    : public_url_(std::move(public_url)) {
  add({"site.json", site_json});
  for (const PageFile& file : page) add(file);
}

void Site::add(const PageFile& file) {
  const std::string_view bytes = file.bytes;
  files_["/" + file.name] = {type_of(file.name), bytes, gzip_if_smaller(bytes),
                             fmt::format("\"{:x}-{:08x}\"", bytes.size(),
                                         libdeflate_crc32(0, bytes.data(), bytes.size()))};
}

Answer Site::answer(std::string_view head, const Peer& peer, bool is_encrypted) const {
  Answer answer{.client = peer};
  answer.client.is_proxy = false;
  const std::optional<Request> request = parse_request(head);
  if (!request) {
    answer.head = closing_response(bad_request, "that is not an HTTP request without a body");
    return answer;
  }
  const bool is_forwarded = peer.is_proxy && request->forwarded_for;
  if (const auto ip = is_forwarded ? parse_ip(*request->forwarded_for) : std::nullopt) {
    answer.client = {*ip};
  }

  const std::string_view target = request->target;
  const std::string_view path = target.substr(0, target.find('?'));
  if (std::optional<std::string> refusal = turn_away(*request, peer, is_encrypted)) {
    answer.head = std::move(*refusal);
  } else if (request->method == Request::Method::other) {
    answer.head = closing_response("405 Method Not Allowed", "there are only GET and HEAD",
                                   "Allow: GET, HEAD\r\n");
  } else if (path != "/play") {
    send_file(*request, path == "/" ? "/index.html" : path, answer);
  } else if (request->web_socket_key.empty()) {
    answer.head = closing_response("426 Upgrade Required", "this is a WebSocket",
                                   "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n");
  } else {
    answer.upgrade = {request->web_socket_key, target.ends_with(secure::datagrams_query),
                      is_forwarded};
  }
  if (request->method == Request::Method::head) {
    answer.head.resize(find_request(answer.head).value());
    answer.file = {};
  }
  return answer;
}

// Returns the response for a request whose way here was not private, or whose client is unknown.
std::optional<std::string> Site::turn_away(const Request& request, const Peer& peer,
                                           bool is_encrypted) const {
  if (peer.is_proxy && request.forwarded_for) {
    if (!parse_ip(*request.forwarded_for)) {
      return closing_response(bad_request, "X-Forwarded-For must end with an IP address");
    }
    return request.was_plain_at_proxy ? std::optional(redirect(request)) : std::nullopt;
  }
  if (is_encrypted) return std::nullopt;
  if (!peer.is_proxy && !is_loopback(peer.ip)) return redirect(request);

  // A window speaks only TLS, so its plain request has come through a proxy. A redirect would send
  // that proxy's clients round in a circle.
  const bool is_local = is_loopback(peer.ip) && names_loopback(request.host);
  const bool is_proxied =
      request.names_a_proxy || request.target.ends_with(secure::datagrams_query);
  if (peer.is_proxy && (is_proxied || !is_local)) {
    return closing_response(forbidden, "the proxy must name its client in X-Forwarded-For");
  }
  if (is_proxied) {
    return closing_response(forbidden,
                            fmt::format("to serve through this proxy, start framelock-server with "
                                        "--trusted-proxy {}",
                                        to_address(peer.ip).to_string()));
  }
  if (!is_local) return redirect(request);
  if (is_from_local_page(request)) return std::nullopt;
  return closing_response(forbidden, "a page from elsewhere must use https:// and wss://");
}

std::string Site::redirect(const Request& request) const {
  const std::optional<secure::Url> root = public_url_ ? public_url_ : parse_authority(request.host);
  const auto is_visible = [](unsigned char letter) { return std::isgraph(letter) != 0; };
  if (!root || !request.target.starts_with('/') ||
      !std::ranges::all_of(request.target, is_visible)) {
    return closing_response(bad_request, "this server speaks https://");
  }
  return closing_response(
      "307 Temporary Redirect", "this server speaks https://",
      fmt::format("Location: {}{}\r\n", to_string(*root), request.target.substr(1)));
}

void Site::send_file(const Request& request, std::string_view path, Answer& answer) const {
  const auto found = files_.find(path);
  if (found == files_.end()) {
    answer.head = closing_response("404 Not Found", "there is no such file");
    return;
  }
  const File& file = found->second;
  const bool is_cached = request.if_none_match.find(file.tag) != std::string::npos;
  const bool is_gzipped = request.accepts_gzip && !file.gzipped.empty();
  // The tag is weak, since both encodings share it.
  answer.head = fmt::format(
      "HTTP/1.1 {}\r\n{}ETag: W/{}\r\nCache-Control: no-cache\r\nVary: Accept-Encoding\r\n{}",
      is_cached ? "304 Not Modified" : "200 OK", policy_headers, file.tag,
      request.keeps_alive ? "" : "Connection: close\r\n");
  if (!is_cached) {
    answer.file = is_gzipped ? std::string_view(file.gzipped) : file.bytes;
    answer.head += fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n{}", file.type,
                               answer.file.size(), is_gzipped ? "Content-Encoding: gzip\r\n" : "");
  }
  answer.head += "\r\n";
  answer.keeps_alive = request.keeps_alive;
}

}  // namespace framelock::server
