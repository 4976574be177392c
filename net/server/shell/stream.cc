#include "net/server/shell/stream.h"

#include <array>
#include <boost/asio/write.hpp>

#include "net/server/limits.h"

namespace framelock::server {
namespace {

constexpr std::chrono::milliseconds linger_time{500};

}  // namespace

Stream::Stream(tcp::socket socket) : socket_(std::move(socket)), linger_(socket_.get_executor()) {
  error_code ignored;
  socket_.set_option(tcp::no_delay(true), ignored);
  // Left to itself, the system would hold megabytes for a client that does not read.
  socket_.set_option(tcp::socket::send_buffer_size(max_backlog_bytes), ignored);
}

void Stream::start(OnBytes on_bytes, OnEnd on_end) {
  auto finish = [self = shared_from_this(), on_end = std::move(on_end)](std::exception_ptr thrown) {
    if (!self->closing_) self->close();
    if (self->writing_.empty()) self->linger_.cancel();
    try {
      if (thrown) std::rethrow_exception(std::move(thrown));
    } catch (const std::exception& failure) {
      return on_end(failure.what());
    }
    on_end({});
  };
  asio::co_spawn(socket_.get_executor(), read(std::move(on_bytes)), std::move(finish));
}

asio::awaitable<void> Stream::read(OnBytes on_bytes) {
  std::array<char, 4096> buffer{};
  for (error_code error; !error;) {
    const std::size_t size = co_await socket_.async_read_some(asio::buffer(buffer), into(error));
    if (!error) on_bytes({buffer.data(), size});
  }
}

std::size_t Stream::send(std::string_view bytes) {
  waiting_ += bytes;
  if (writing_.empty()) write();
  return writing_.size() + waiting_.size();
}

void Stream::close(bool may_linger) {
  closing_ = true;
  if (writing_.empty()) write();
  // No limit counts a closed connection, so it must not keep an unsent pack in memory.
  const bool is_over_backlog = writing_.size() + waiting_.size() > max_backlog_bytes;
  linger_.expires_after(may_linger && !is_over_backlog ? linger_time : Time{});
  linger_.async_wait([self = shared_from_this()](error_code error) { self->socket_.close(error); });
}

void Stream::write() {
  writing_ = std::exchange(waiting_, {});
  if (writing_.empty()) {
    error_code ignored;
    if (closing_) socket_.shutdown(tcp::socket::shutdown_send, ignored);
    return;
  }
  asio::async_write(socket_, asio::buffer(writing_),
                    [self = shared_from_this()](error_code error, std::size_t) {
                      if (!error) self->write();
                    });
}

}  // namespace framelock::server
