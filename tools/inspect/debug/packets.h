#pragma once

// These turn the bytes of gdb's remote protocol into packets, and back.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace framelock::debug {

inline constexpr std::size_t max_packet_bytes = 0x4000;

struct Message {
  enum class Kind : std::uint8_t {
    packet,
    damaged,    // a packet that is too long, or has a wrong checksum
    resend,     // our last packet was damaged
    interrupt,  // Ctrl-C
  };

  Kind kind = Kind::packet;
  std::string data = {};
};

// Takes any bytes in bounded memory. It skips whatever stands between packets.
class PacketReader {
 public:
  // Returns the message that this byte ends, if any.
  std::optional<Message> add(char byte);

 private:
  enum class Part : std::uint8_t { gap, data, checksum };

  Message finish();

  Part part_ = Part::gap;
  std::string data_;
  std::string checksum_;
};

// Returns "$data#checksum". The data must hold none of `$`, `#`, `}` and `*`.
std::string framed(std::string_view data);

std::string to_hex(std::string_view bytes);
// These take all of `hex`, or fail.
std::optional<std::string> from_hex(std::string_view hex);
std::optional<std::uint32_t> parse_hex(std::string_view hex);

}  // namespace framelock::debug
