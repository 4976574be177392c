#include "net/secure/web_socket.h"

#include <fmt/core.h>

#include <array>
#include <boost/asio/post.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "net/protocol/rom.h"

namespace framelock::secure {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;

// This gives a Socket the shape that Beast asks of a stream.
struct BeastLayer {
  using executor_type = tcp::socket::executor_type;

  // This is the most that a TLS record holds.
  static constexpr std::size_t max_write_bytes = 16 << 10;

  executor_type get_executor() const { return socket->tcp_socket().get_executor(); }

  template <class Handler>
  void async_read_some(const auto& buffers, Handler&& handler) {
    const asio::mutable_buffer first = beast::buffers_front(buffers);
    socket->read_some(first, std::forward<Handler>(handler));
  }

  // A frame's header and payload are joined, so that they take one record and one packet.
  template <class Handler>
  void async_write_some(const auto& buffers, Handler&& handler) {
    joined.resize(std::min(asio::buffer_size(buffers), max_write_bytes));
    asio::buffer_copy(asio::buffer(joined), buffers);
    socket->write_some(asio::buffer(joined), std::forward<Handler>(handler));
  }

  std::shared_ptr<Socket> socket;
  std::string joined = {};
};

void beast_close_socket(BeastLayer& layer) { layer.socket->abort(); }

// Beast calls this after the closing frames. The socket's owner closes the connection itself.
template <class Handler>
void async_teardown(beast::role_type /*role*/, BeastLayer& layer, Handler&& handler) {
  asio::post(layer.get_executor(),
             beast::bind_front_handler(std::forward<Handler>(handler), error_code()));
}

std::string describe_refusal(const websocket::response_type& response) {
  constexpr std::size_t max_reason_bytes = 200;
  std::string text = fmt::format("it answered with HTTP status {}", response.result_int());
  const std::string& body = response.body();
  if (!body.empty() && response[http::field::content_type].starts_with("text/plain")) {
    text += ": " + protocol::printable(body.substr(0, std::min(body.find('\n'), max_reason_bytes)));
  }
  return text;
}

class BeastWebSocket final : public WebSocket, public std::enable_shared_from_this<BeastWebSocket> {
 public:
  BeastWebSocket(std::shared_ptr<Socket> socket, Events events)
      : stream_(BeastLayer{std::move(socket)}), events_(std::move(events)) {
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(max_web_socket_message_bytes);
    stream_.control_callback([this](websocket::frame_type, beast::string_view) {
      stream_.next_layer().socket->charge(ping_cost_bytes);
    });
    // Beast would otherwise name itself and its version.
    stream_.set_option(websocket::stream_base::decorator(Names{}));
  }

  void start_as_server(std::string_view key) {
    websocket::request_type request(http::verb::get, "/", 11);
    request.set(http::field::host, "server");
    request.set(http::field::connection, "upgrade");
    request.set(http::field::upgrade, "websocket");
    request.set(http::field::sec_websocket_version, "13");
    request.set(http::field::sec_websocket_key, std::string(key));
    stream_.async_accept(
        request, [self = shared_from_this()](error_code error) { self->on_handshake(error); });
  }

  void start_as_client(const std::string& host, const std::string& target) {
    const auto response = std::make_shared<websocket::response_type>();
    stream_.async_handshake(*response, host, target,
                            [self = shared_from_this(), response](error_code error) {
                              if (error != websocket::error::upgrade_declined)
                                return self->on_handshake(error);
                              self->end(describe_refusal(*response));
                            });
  }

  std::size_t send(std::string_view bytes) override {
    if (!is_closing_) waiting_ += bytes;
    write();
    return writing_.size() - written_ + waiting_.size();
  }

  void close() override {
    is_closing_ = true;
    write();
  }

 private:
  struct Names {
    void operator()(websocket::request_type& request) const {
      request.set(http::field::user_agent, "framelock");
    }
    void operator()(websocket::response_type& response) const {
      response.set(http::field::server, "framelock");
    }
  };

  void on_handshake(error_code error) {
    if (error) return end(error);
    may_write_ = true;
    write();
    read();
  }

  void read() {
    stream_.async_read_some(asio::buffer(incoming_),
                            [self = shared_from_this()](error_code error, std::size_t size) {
                              self->on_read(error, size);
                            });
  }

  void on_read(error_code error, std::size_t size) {
    if (error) return end(error);
    if (stream_.got_text()) return end("it sent text");
    stream_.next_layer().socket->credit(size);
    if (size > 0) events_.on_bytes({incoming_.data(), size});
    read();
  }

  // A failure is left for the read to find, after any goodbye that came before it.
  void write() {
    if (!may_write_) return;
    if (written_ == writing_.size()) {
      // An assignment would leave a large message's memory with the connection.
      std::exchange(waiting_, {}).swap(writing_);
      written_ = 0;
    }
    if (!writing_.empty()) {
      may_write_ = false;
      const std::size_t size = std::min(writing_.size() - written_, max_sent_message_bytes);
      stream_.async_write(asio::buffer(&writing_[written_], size),
                          [self = shared_from_this(), size](error_code error, std::size_t) {
                            self->written_ += size;
                            self->may_write_ = !error && self->events_.on_end;
                            self->write();
                          });
    } else if (is_closing_) {
      may_write_ = false;
      stream_.async_close(websocket::close_code::normal,
                          [self = shared_from_this()](error_code) {});
    }
  }

  void end(error_code error) {
    const bool hung_up = is_hang_up(error) || error == websocket::error::closed ||
                         error == http::error::end_of_stream;
    end(hung_up ? "it hung up" : error.message());
  }

  void end(std::string_view why) {
    may_write_ = false;
    std::exchange(events_, {}).on_end(why);
  }

  // A ping is six bytes, but its answer takes a system call.
  static constexpr std::size_t ping_cost_bytes = 1 << 10;
  // A browser shows its page nothing of a message until all of it has come.
  static constexpr std::size_t max_sent_message_bytes = 32 << 10;

  websocket::stream<BeastLayer, /*deflateSupported=*/false> stream_;
  Events events_;
  std::array<char, 4096> incoming_{};
  std::string writing_;
  std::size_t written_ = 0;
  std::string waiting_;
  bool may_write_ = false;
  bool is_closing_ = false;
};

}  // namespace

std::shared_ptr<WebSocket> WebSocket::accept(std::shared_ptr<Socket> socket, std::string_view key,
                                             Events events) {
  auto made = std::make_shared<BeastWebSocket>(std::move(socket), std::move(events));
  made->start_as_server(key);
  return made;
}

std::shared_ptr<WebSocket> WebSocket::connect(std::shared_ptr<Socket> socket,
                                              const std::string& host, const std::string& target,
                                              Events events) {
  auto made = std::make_shared<BeastWebSocket>(std::move(socket), std::move(events));
  made->start_as_client(host, target);
  return made;
}

}  // namespace framelock::secure
