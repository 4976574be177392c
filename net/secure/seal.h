#pragma once

// A datagram is its key's id, a counter, the message under AES-128-GCM, and the tag. The id and the
// counter are little-endian, and together they are the nonce.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "net/protocol/protocol.h"

namespace framelock::secure {

inline constexpr std::size_t nonce_bytes = 12;
inline constexpr std::size_t tag_bytes = 16;
inline constexpr std::size_t max_sealed_bytes =
    nonce_bytes + protocol::max_message_bytes + tag_bytes;

// A client that asks for `/play` with this query is sent DatagramKeys before all else.
inline constexpr std::string_view datagrams_query = "?datagrams";

struct DatagramKeys {
  using Key = std::array<std::uint8_t, 16>;

  static constexpr std::size_t size = 38;  // in bytes

  static DatagramKeys random(std::uint32_t id, std::uint16_t port);
  static DatagramKeys read(std::span<const char, size> bytes);
  std::string bytes() const;

  std::uint32_t id = 0;
  std::uint16_t port = 0;  // the server's for UDP, or 0 for the one that the client dialled
  Key to_server{};
  Key to_client{};
};

// Returns the id of the keys that a datagram claims to be sealed with, or 0 if it is too short.
std::uint32_t key_id_of(std::string_view datagram);

// This accepts each counter once, unless it is 64 or more behind the newest.
class ReplayWindow {
 public:
  bool allows(std::uint64_t counter) const;
  void add(std::uint64_t counter);
  std::uint64_t newest() const { return newest_; }

 private:
  static constexpr std::uint64_t width = 64;

  std::uint64_t newest_ = 0;
  std::uint64_t seen_ = 1;  // bit N stands for the counter N before the newest
};

// This is one end of one connection's datagrams.
class Seal {
 public:
  enum class End : std::uint8_t { client, server };
  using Buffer = std::array<char, max_sealed_bytes>;

  struct Opened {
    std::string_view message;
    bool is_newest = false;
  };

  Seal(const DatagramKeys& keys, End end);

  // Returns the datagram, which is in `buffer`. Throws std::length_error if the message is too
  // long.
  std::string_view seal(std::string_view message, Buffer& buffer);

  // Returns nothing, and changes nothing, if the datagram is forged, altered or a repeat.
  std::optional<Opened> open(std::string_view datagram, Buffer& buffer);

 private:
  std::uint32_t id_;
  DatagramKeys::Key sealing_key_;
  DatagramKeys::Key opening_key_;
  std::uint64_t sent_ = 0;
  ReplayWindow received_;
};

}  // namespace framelock::secure
