#include "tools/inspect/debug/packets.h"

#include <fmt/core.h>

#include <charconv>
#include <numeric>
#include <utility>

namespace framelock::debug {
namespace {

constexpr char ctrl_c = 3;

std::uint8_t checksum_of(std::string_view data) {
  return static_cast<std::uint8_t>(std::accumulate(data.begin(), data.end(), 0));
}

}  // namespace

std::optional<Message> PacketReader::add(char byte) {
  // No packet holds this byte, so it also ends one that was cut short.
  if (byte == '$') {
    data_.clear();
    checksum_.clear();
    part_ = Part::data;
  } else if (part_ == Part::gap) {
    if (byte == ctrl_c) return Message{Message::Kind::interrupt};
    if (byte == '-') return Message{Message::Kind::resend};
  } else if (part_ == Part::checksum) {
    checksum_ += byte;
    if (checksum_.size() == 2) return finish();
  } else if (byte == '#') {
    part_ = Part::checksum;
  } else if (data_.size() <= max_packet_bytes) {
    data_ += byte;
  }
  return std::nullopt;
}

Message PacketReader::finish() {
  part_ = Part::gap;
  if (data_.size() > max_packet_bytes || parse_hex(checksum_) != checksum_of(data_))
    return {Message::Kind::damaged};
  return {Message::Kind::packet, std::exchange(data_, {})};
}

std::string framed(std::string_view data) {
  return fmt::format("${}#{:02x}", data, checksum_of(data));
}

std::string to_hex(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex;
  for (const std::uint8_t byte : bytes) hex += {digits[byte / 16], digits[byte % 16]};
  return hex;
}

std::optional<std::string> from_hex(std::string_view hex) {
  std::string bytes;
  for (; hex.size() >= 2; hex.remove_prefix(2)) {
    const std::optional<std::uint32_t> byte = parse_hex(hex.substr(0, 2));
    if (!byte) return std::nullopt;
    bytes += static_cast<char>(*byte);
  }
  return hex.empty() ? std::optional(bytes) : std::nullopt;
}

std::optional<std::uint32_t> parse_hex(std::string_view hex) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(hex.data(), hex.data() + hex.size(), number, 16);
  if (error != std::errc() || end != hex.data() + hex.size()) return std::nullopt;
  return number;
}

}  // namespace framelock::debug
