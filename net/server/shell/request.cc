#include "net/server/shell/request.h"

#include <utility>  // Asio 1.74 uses it without including it

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <cstdlib>

#include "net/server/shell/http_limits.h"

namespace framelock::server {
namespace {

namespace http = boost::beast::http;
using boost::beast::iequals;

// A header that is repeated is one list.
std::optional<std::string> joined_header(const http::fields& fields, const char* name) {
  std::optional<std::string> list;
  for (auto [each, end] = fields.equal_range(name); each != end; ++each) {
    list = (list ? *list + "," : "") + std::string(each->value());
  }
  return list;
}

std::string last_of(const std::string& list) {
  std::string item = list.substr(list.rfind(',') + 1);
  std::erase_if(item, [](char letter) { return letter == ' ' || letter == '\t'; });
  return item;
}

bool allows_gzip(const std::string& encodings) {
  for (const auto& [name, parameters] : http::ext_list(encodings)) {
    if (!iequals(name, "gzip")) continue;
    for (const auto& [key, value] : parameters) {
      if (iequals(key, "q")) return std::strtod(std::string(value).c_str(), nullptr) > 0;
    }
    return true;
  }
  return false;
}

}  // namespace

std::optional<std::size_t> find_request(std::string_view bytes) {
  constexpr std::string_view blank_line = "\r\n\r\n";
  const std::size_t at = bytes.find(blank_line);
  return at == std::string_view::npos ? std::nullopt : std::optional(at + blank_line.size());
}

std::optional<Request> parse_request(std::string_view head) {
  http::request_parser<http::empty_body> parser;
  parser.header_limit(max_request_bytes);
  boost::system::error_code error;
  parser.put(boost::asio::buffer(head.data(), head.size()), error);
  if (error || !parser.is_done()) return std::nullopt;
  const auto& message = parser.get();
  const auto header = [&](const char* name) { return joined_header(message, name); };

  Request request{.target = std::string(message.target()),
                  .host = header("Host").value_or(""),
                  .origin = header("Origin"),
                  .if_none_match = header("If-None-Match").value_or(""),
                  .accepts_gzip = allows_gzip(header("Accept-Encoding").value_or("")),
                  .keeps_alive = message.version() == 11 && message.keep_alive()};
  if (message.method() == http::verb::get) request.method = Request::Method::get;
  if (message.method() == http::verb::head) request.method = Request::Method::head;

  constexpr std::size_t key_size = 24;  // 16 bytes in base64
  const std::string key = header("Sec-WebSocket-Key").value_or("");
  if (message.method() == http::verb::get && parser.upgrade() && key.size() == key_size &&
      iequals(message["Upgrade"], "websocket") && header("Sec-WebSocket-Version") == "13") {
    request.web_socket_key = key;
  }

  for (const char* name : {"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host",
                           "X-Forwarded-Proto", "X-Real-IP"}) {
    request.names_a_proxy = request.names_a_proxy || message.count(name) > 0;
  }
  if (const auto list = header("X-Forwarded-For")) request.forwarded_for = last_of(*list);
  request.was_plain_at_proxy = iequals(last_of(header("X-Forwarded-Proto").value_or("")), "http");
  return request;
}

}  // namespace framelock::server
