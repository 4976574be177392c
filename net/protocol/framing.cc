#include "net/protocol/framing.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message_lite.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace framelock::protocol {
namespace {

constexpr std::size_t max_prefix_bytes = 5;

}  // namespace

std::string framed(const Message& message) {
  std::array<std::uint8_t, max_prefix_bytes> prefix{};
  std::uint8_t* end = google::protobuf::io::CodedOutputStream::WriteVarint32ToArray(
      static_cast<std::uint32_t>(message.ByteSizeLong()), prefix.data());
  std::string bytes(prefix.data(), end);
  message.AppendToString(&bytes);
  return bytes;
}

bool parse(std::string_view bytes, Message& message) {
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

Unframed unframe(std::string_view& bytes, std::size_t max_bytes, Message& message) {
  google::protobuf::io::CodedInputStream prefix(
      reinterpret_cast<const std::uint8_t*>(bytes.data()),
      static_cast<int>(std::min(bytes.size(), max_prefix_bytes)));
  std::uint64_t size = 0;
  if (!prefix.ReadVarint64(&size)) {
    return bytes.size() < max_prefix_bytes ? Unframed::incomplete : Unframed::garbage;
  }
  if (size > max_bytes) return Unframed::too_large;
  const std::string_view rest = bytes.substr(static_cast<std::size_t>(prefix.CurrentPosition()));
  if (rest.size() < size) return Unframed::incomplete;
  if (!parse(rest.substr(0, size), message)) return Unframed::garbage;
  bytes = rest.substr(size);
  return Unframed::message;
}

}  // namespace framelock::protocol
