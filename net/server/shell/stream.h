#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "net/secure/web_socket.h"
#include "net/server/limits.h"
#include "net/server/shell/asio.h"
#include "net/server/shell/site.h"

namespace framelock::server {

// A Stream is one client's TCP connection. It tells TLS from plain text, answers HTTP requests, and
// may end as the WebSocket of a game.
class Stream : public std::enable_shared_from_this<Stream> {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;

    // Starts the handshake and returns true, unless there have been too many.
    virtual bool accept_tls(const Peer& peer, secure::Socket& socket, std::string_view first_bytes,
                            secure::Socket::Done done) = 0;
    virtual const Site& site() const = 0;

    // Returns whether to answer.
    virtual bool on_request(ConnectionId id, const Peer& client) = 0;

    // Returns the first bytes to send.
    virtual std::string on_upgrade(ConnectionId id, const Peer& client, const Upgrade& upgrade) = 0;
    virtual void on_bytes(ConnectionId id, std::string_view bytes) = 0;

    // Nothing more can be sent or received. `failure` is what `on_bytes` threw, if anything.
    virtual void on_finished(ConnectionId id, std::string_view failure) = 0;

    // This comes last, once the socket has stopped lingering. The owner keeps the Stream until
    // then.
    virtual void on_closed(ConnectionId id) = 0;
  };

  Stream(Owner& owner, ConnectionId id, const Peer& peer, tcp::socket socket);

  void start();

  // Returns how many bytes wait.
  std::size_t send(std::string_view bytes);

  // Goes on for up to `linger`, so that the client can learn why. Closing with bytes unread would
  // reset the connection, and the client would lose the reason that it was just sent.
  void close(Time linger);

  bool is_web_socket() const { return web_socket_ != nullptr; }

 private:
  using Step = void (Stream::*)();

  void read_then(std::size_t most, Step next);
  void tell_protocol();
  void read_request();
  void answer(std::size_t request_size);
  void respond(std::string response);
  void write_answer();
  void upgrade(const Upgrade& upgrade);
  void deliver(std::string_view bytes);
  void finish();
  void drain();
  void abort();

  Owner& owner_;
  ConnectionId id_;
  Peer peer_;
  std::shared_ptr<secure::Socket> socket_;
  bool is_encrypted_ = false;
  std::array<char, 2048> buffer_{};
  std::string unread_;
  Answer answer_;
  std::size_t piece_left_ = 0;  // bytes of the file that the last request has paid for
  std::string goodbye_;         // what was sent before there was a WebSocket to take it
  std::shared_ptr<secure::WebSocket> web_socket_;
  bool is_closing_ = false;
  asio::steady_timer linger_;
  std::string failure_;
};

}  // namespace framelock::server
