#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "net/protocol/protocol.h"

namespace framelock::server {

// A token is the secret that proves the right to a seat. Every datagram is checked against a room's
// tokens, so they are stored in the seats and not on the heap.
class Token {
 public:
  Token() = default;
  explicit Token(std::string_view random) { random.copy(bytes_.data(), bytes_.size()); }

  std::string_view view() const { return {bytes_.data(), bytes_.size()}; }

  // Takes the same time wherever the first difference is.
  bool matches(std::string_view theirs) const {
    if (theirs.size() != bytes_.size()) return false;
    char differences = 0;
    for (std::size_t i = 0; i < bytes_.size(); ++i) {
      differences = static_cast<char>(differences | (bytes_[i] ^ theirs[i]));
    }
    return differences == 0;
  }

 private:
  std::array<char, protocol::token_bytes> bytes_{};
};

}  // namespace framelock::server
