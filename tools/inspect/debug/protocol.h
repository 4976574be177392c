#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "tools/inspect/debug/debuggee.h"

namespace framelock::debug {

// The bytes to and from one peer, who may be anyone.
class Connection {
 public:
  virtual ~Connection() = default;

  // Both return nothing once the peer has gone. The second does not wait, and so may return "".
  virtual std::optional<std::string> receive() = 0;
  virtual std::optional<std::string> poll() = 0;
  virtual void send(std::string_view bytes) = 0;

  // The peer has sent a valid packet, and so is a debugger.
  virtual void confirm() {}
};

enum class Ending : std::uint8_t { detached, killed, lost };

// gdb shows no reason when a write to memory is refused, so the user must be told some other way.
using Warn = std::function<void(std::string_view)>;

// Answers gdb's remote protocol until the peer leaves.
Ending serve(Connection& connection, Debuggee& debuggee, const Warn& warn);

}  // namespace framelock::debug
