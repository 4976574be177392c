#pragma once

// A stream holds Protobuf messages end to end, each after its length as a varint.

#include <cstddef>
#include <string>
#include <string_view>

namespace google::protobuf {
class MessageLite;
}

namespace framelock::protocol {

using Message = google::protobuf::MessageLite;

std::string framed(const Message& message);

[[nodiscard]] bool parse(std::string_view bytes, Message& message);

enum class Unframed { message, incomplete, too_large, garbage };

// Reads the first message, and takes it off `bytes` if it is whole. A length above `max_bytes` is
// refused before its body has come.
Unframed unframe(std::string_view& bytes, std::size_t max_bytes, Message& message);

}  // namespace framelock::protocol
