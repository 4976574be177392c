#include "net/server/shell/metrics_endpoint.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <memory>

namespace framelock::server {
namespace {

namespace http = boost::beast::http;
using Scrape = http::request<http::empty_body>;
using Response = http::response<http::string_body>;

constexpr std::chrono::seconds scrape_time{2};

Response respond(const Scrape& request, const Metrics& metrics) {
  const auto path = request.target().substr(0, request.target().find('?'));
  Response response;
  if (request.method() != http::verb::get && request.method() != http::verb::head) {
    response.result(http::status::method_not_allowed);
    response.set(http::field::allow, "GET, HEAD");
  } else if (path == "/metrics") {
    response.body() = to_text(metrics);
  } else if (path == "/healthz") {
    response.body() = "ok\n";
  } else {
    response.result(http::status::not_found);
    response.body() = "there are only /metrics and /healthz\n";
  }
  response.set(http::field::content_type, "text/plain; version=0.0.4");
  response.keep_alive(false);
  response.prepare_payload();
  if (request.method() == http::verb::head) response.body().clear();
  return response;
}

asio::awaitable<void> answer(boost::beast::tcp_stream stream, const Metrics& metrics) {
  stream.expires_after(scrape_time);
  boost::beast::flat_buffer buffer;
  Scrape request;
  co_await http::async_read(stream, buffer, request, asio::use_awaitable);
  Response response = respond(request, metrics);
  co_await http::async_write(stream, response, asio::use_awaitable);
}

}  // namespace

void serve_metrics(tcp::acceptor& acceptor, const Metrics& metrics) {
  auto take = [&acceptor, &metrics, scrapers = std::make_shared<int>()](tcp::socket socket) {
    if (*scrapers == max_scrapers) return;
    ++*scrapers;
    asio::co_spawn(acceptor.get_executor(),
                   answer(boost::beast::tcp_stream(std::move(socket)), metrics),
                   [scrapers](const std::exception_ptr&) { --*scrapers; });
  };
  spawn(acceptor.get_executor(), accept_all(acceptor, std::move(take)));
}

}  // namespace framelock::server
