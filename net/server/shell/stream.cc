#include "net/server/shell/stream.h"

#include <fmt/core.h>
#include <netinet/tcp.h>

#include <algorithm>

#include "net/protocol/wire.pb.h"
#include "net/server/connections.h"
#include "net/server/shell/http_limits.h"

namespace framelock::server {
namespace {

// One byte is not enough, since an old client's first is a length and may be anything.
constexpr std::size_t telling_bytes = 2;
constexpr std::string_view tls_handshake = "\x16\x03";

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

}  // namespace

Stream::Stream(Owner& owner, ConnectionId id, const Peer& peer, tcp::socket socket)
    : owner_(owner),
      id_(id),
      peer_(peer),
      socket_(std::make_shared<secure::Socket>(std::move(socket))),
      linger_(socket_->tcp_socket().get_executor()) {
  // Left to itself, the system would hold megabytes for a client that does not read.
  // Bytes in flight do not count, so a download is as fast as its path.
  const int most_unsent = max_backlog_bytes;
  setsockopt(socket_->tcp_socket().native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most_unsent,
             sizeof most_unsent);
  socket_->limit_overhead(overhead_burst_bytes, overhead_bytes_per_second);
}

void Stream::start() { tell_protocol(); }

std::size_t Stream::send(std::string_view bytes) {
  return web_socket_ ? web_socket_->send(bytes) : (goodbye_ += bytes).size();
}

void Stream::close(Time linger) {
  // No limit counts a closed connection, so it must not keep an unsent pack in memory.
  if (linger == Time{} || send({}) > max_backlog_bytes) socket_->abort();
  if (std::exchange(is_closing_, true)) return;
  if (web_socket_) web_socket_->close();
  linger_.expires_after(linger);
  linger_.async_wait([self = shared_from_this()](error_code) { self->socket_->abort(); });
}

void Stream::read_then(std::size_t most, Step next) {
  socket_->read_some(asio::buffer(buffer_, most),
                     [self = shared_from_this(), next](error_code error, std::size_t size) {
                       if (error) return self->abort();
                       self->unread_.append(self->buffer_.data(), size);
                       (*self.*next)();
                     });
}

void Stream::tell_protocol() {
  if (unread_.size() < telling_bytes) {
    return read_then(telling_bytes - unread_.size(), &Stream::tell_protocol);
  }
  if (std::ranges::all_of(unread_, is_capital)) return read_request();
  if (unread_ != tls_handshake) return respond(goodbye_to_unencrypted_client());

  is_encrypted_ = true;
  unread_.clear();
  const auto go_on = [self = shared_from_this()](error_code error) {
    error ? self->finish() : self->read_request();
  };
  if (!owner_.accept_tls(peer_, *socket_, tls_handshake, go_on)) abort();
}

void Stream::read_request() {
  if (const auto size = find_request(std::string_view(unread_).substr(0, max_request_bytes))) {
    answer(*size);
  } else if (unread_.size() < max_request_bytes) {
    read_then(buffer_.size(), &Stream::read_request);
  } else {
    respond(closing_response("431 Request Header Fields Too Large",
                             fmt::format("a request is over {} bytes", max_request_bytes)));
  }
}

void Stream::answer(std::size_t request_size) {
  answer_ = owner_.site().answer({unread_.data(), request_size}, peer_, is_encrypted_);
  socket_->credit(request_size);
  unread_.erase(0, request_size);
  unread_.shrink_to_fit();
  if (!is_closing_ && !owner_.on_request(id_, answer_.client) && !is_closing_) {
    constexpr std::string_view why = "too many requests from this address; wait a few seconds";
    if (!answer_.upgrade) {
      return respond(closing_response("429 Too Many Requests", why, "Retry-After: 5\r\n"));
    }
    goodbye_ = framed_goodbye({wire::Goodbye::TOO_FAST, std::string(why)});
    close(linger_time);
  }
  if (answer_.upgrade) return upgrade(*answer_.upgrade);
  if (is_closing_) {
    return respond(closing_response("503 Service Unavailable",
                                    "the server has too many connections; try again in a moment"));
  }
  piece_left_ = file_piece_bytes;
  write_answer();
}

void Stream::respond(std::string response) {
  answer_ = {.head = std::move(response)};
  write_answer();
}

void Stream::write_answer() {
  const bool is_head = !answer_.head.empty();
  if (!is_head && answer_.file.empty()) return answer_.keeps_alive ? read_request() : finish();
  if (!is_head && piece_left_ == 0) {
    if (is_closing_ || !owner_.on_request(id_, answer_.client)) return abort();
    piece_left_ = file_piece_bytes;
  }
  const std::string_view bytes = is_head ? answer_.head : answer_.file.substr(0, piece_left_);
  socket_->write_some(asio::buffer(bytes.data(), bytes.size()),
                      [self = shared_from_this(), is_head](error_code error, std::size_t size) {
                        if (error) return self->abort();
                        if (is_head) {
                          self->answer_.head.erase(0, size);
                        } else {
                          self->answer_.file.remove_prefix(size);
                          self->piece_left_ -= size;
                        }
                        self->write_answer();
                      });
}

void Stream::upgrade(const Upgrade& upgrade) {
  if (!unread_.empty()) {
    return respond(closing_response("400 Bad Request", "wait for the WebSocket to open"));
  }
  web_socket_ =
      secure::WebSocket::accept(socket_, upgrade.key,
                                {.on_bytes = [this](std::string_view bytes) { deliver(bytes); },
                                 .on_end = [this](std::string_view) { finish(); }});
  web_socket_->send(owner_.on_upgrade(id_, answer_.client, upgrade) + std::exchange(goodbye_, {}));
  if (is_closing_) web_socket_->close();
}

void Stream::deliver(std::string_view bytes) try {
  if (!is_closing_) owner_.on_bytes(id_, bytes);
} catch (const std::exception& failure) {
  failure_ = failure.what();
  close(Time{});
}

// Says that nothing more will be sent, and waits for the client to close its end.
void Stream::finish() {
  owner_.on_finished(id_, failure_);
  close(linger_time);
  error_code ignored;
  socket_->tcp_socket().shutdown(tcp::socket::shutdown_send, ignored);
  drain();
}

void Stream::drain() {
  socket_->tcp_socket().async_read_some(asio::buffer(buffer_),
                                        [self = shared_from_this()](error_code error, std::size_t) {
                                          if (!error) return self->drain();
                                          self->linger_.cancel();
                                          self->owner_.on_closed(self->id_);
                                        });
}

void Stream::abort() {
  socket_->abort();
  finish();
}

}  // namespace framelock::server
