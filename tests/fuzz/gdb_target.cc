#include <cstdlib>

#include "tests/fuzz/targets.h"
#include "tests/tools/inspect/debug/fakes.h"
#include "tools/base/text.h"
#include "tools/inspect/debug/packets.h"

namespace framelock::fuzz {
namespace {

// Whatever it is sent, the stub must send only sound packets.
void serve_to(std::deque<std::string> pieces) {
  debug::ScriptedPeer peer;
  peer.pieces = std::move(pieces);
  debug::FakeDebuggee debuggee;
  debuggee.frames_to_a_stop = 1;
  debuggee.next_stop = {debug::Stop::Reason::watchpoint};
  debug::serve(peer, debuggee, [](std::string_view) {});
  for (debug::PacketReader reader; const char byte : peer.heard) {
    const auto message = reader.add(byte);
    if (message && message->kind == debug::Message::Kind::damaged) std::abort();
  }
}

// Few mutations keep a checksum right, so each line is also sent as a sound packet.
void feed_gdb(std::string_view bytes) {
  serve_to({std::string(bytes)});
  std::deque<std::string> packets;
  for (const std::string_view line : split(bytes, '\n')) packets.push_back(debug::framed(line));
  serve_to(std::move(packets));
}

}  // namespace

Target gdb_target() { return {"gdb", feed_gdb}; }

}  // namespace framelock::fuzz
