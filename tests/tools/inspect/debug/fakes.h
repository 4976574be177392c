#pragma once

#include <deque>
#include <string>
#include <vector>

#include "tools/inspect/debug/protocol.h"

namespace framelock::debug {

// Sends some pieces, one at a time, and then goes away.
struct ScriptedPeer final : Connection {
  std::optional<std::string> receive() override {
    if (pieces.empty()) return std::nullopt;
    std::string piece = std::move(pieces.front());
    pieces.pop_front();
    return piece;
  }
  std::optional<std::string> poll() override { return receive(); }
  void send(std::string_view bytes) override { heard += bytes; }

  std::deque<std::string> pieces;
  std::string heard;
};

// A replay of 90 frames, with 64 KB of memory in which each byte is the low byte of its address.
struct FakeDebuggee final : Debuggee {
  RegisterValues registers() const override { return {0x11223344}; }
  std::optional<std::uint8_t> read(std::uint32_t address) const override {
    if (address >= 0x10000) return std::nullopt;
    return static_cast<std::uint8_t>(address);
  }
  std::int64_t frame() const override { return present_frame; }
  std::uint32_t last_frame() const override { return 90; }

  Stop resume(const Motion& motion, const IsInterrupted& is_interrupted) override {
    motions.push_back(motion);
    for (int i = 0; i < frames_to_a_stop; ++i) {
      if (is_interrupted()) return {Stop::Reason::interrupted};
    }
    return next_stop;
  }
  Stop go_to(std::uint32_t to, const IsInterrupted& /*is_interrupted*/) override {
    present_frame = to;
    return {Stop::Reason::arrived};
  }

  std::int64_t present_frame = 1;
  int frames_to_a_stop = 0;
  Stop next_stop;
  std::vector<Motion> motions;
};

}  // namespace framelock::debug
