#include "tools/inspect/debug/protocol.h"

#include "tests/tools/inspect/debug/fakes.h"
#include "third_party/catch2.h"
#include "tools/inspect/debug/packets.h"

namespace framelock::debug {
namespace {

struct Exchange {
  // Returns all that the stub sends.
  std::string to_bytes(std::deque<std::string> pieces) {
    ScriptedPeer peer;
    peer.pieces = std::move(pieces);
    ending = serve(peer, debuggee, [&](std::string_view text) { warnings.emplace_back(text); });
    return peer.heard;
  }

  // Returns the data of each packet that the stub sends.
  std::vector<std::string> to(const std::vector<std::string>& requests) {
    std::deque<std::string> pieces;
    for (const std::string& request : requests) pieces.push_back(framed(request));
    std::vector<std::string> replies;
    for (PacketReader reader; const char byte : to_bytes(pieces)) {
      if (const auto message = reader.add(byte)) replies.push_back(message->data);
    }
    return replies;
  }

  FakeDebuggee debuggee;
  Ending ending = Ending::lost;
  std::vector<std::string> warnings;
};

using Replies = std::vector<std::string>;

std::string command(std::string_view text) { return "qRcmd," + to_hex(text); }
std::string printed(std::string_view text) { return 'O' + to_hex(text); }

TEST_CASE_METHOD(Exchange, "a packet is answered, however its bytes are split") {
  CHECK(to_bytes({"+$m10,2#2c"}) == "+$1011#c3");
  CHECK(to_bytes({"$m1", "0,2#", "2", "c"}) == "+$1011#c3");
}

TEST_CASE_METHOD(Exchange, "a damaged packet is refused, and the next is answered") {
  const std::string too_long = framed(std::string(max_packet_bytes + 1, 'm'));
  for (const std::string& damaged : {std::string("$m10,2#2d"), std::string("$m10,2#zz"), too_long})
    CHECK(to_bytes({damaged, "$m10,2#2c"}) == "-+$1011#c3");
  CHECK(to_bytes({std::string("\0\xff junk", 7), "$cut short", "$m10,2#2c"}) == "+$1011#c3");
}

TEST_CASE_METHOD(Exchange, "a reply is sent again on request, until acks are turned off") {
  CHECK(to_bytes({"$m10,2#2c", "-"}) == "+$1011#c3$1011#c3");
  CHECK(to_bytes({"$QStartNoAckMode#b0", "$m10,2#2c", "-"}) == "+$OK#9a$1011#c3");
}

TEST_CASE_METHOD(Exchange, "a web page cannot send packets in the body of a request") {
  CHECK(to_bytes({"POST / HTTP/1.1\r\nHost: localhost\r\n\r\n$k#6b"}).empty());
  CHECK(ending == Ending::lost);
}

TEST_CASE_METHOD(Exchange, "a read ends where memory does, and fits in a packet") {
  CHECK(to({"mfffe,8", "m10000,1"}) == Replies{"feff", "E02"});
  CHECK(to({"m0,ffffffff"}).at(0).size() == max_packet_bytes);
  CHECK(to({"m0,100000000", "m0", "m-1,1", "m,"}) == Replies(4, "E01"));
}

TEST_CASE_METHOD(Exchange, "registers are little-endian, or unavailable") {
  CHECK(to({"p0", "p1", "p11"}) == Replies{"44332211", "xxxxxxxx", "E01"});
  CHECK(to({"g"}).at(0).size() == std::size_t{17} * 8);
}

TEST_CASE_METHOD(Exchange, "every kind of write is refused, and the user is told once") {
  const Replies replies = to({"M0,1:00", "X0,1:a", "P0=00000000", "G00", "c8000000", "S05;80"});
  REQUIRE(replies.size() == 6);
  for (const std::string& reply : replies) CHECK(reply.starts_with("E.a replay is read-only"));
  CHECK(warnings.size() == 1);
  CHECK(debuggee.motions.empty());
}

TEST_CASE_METHOD(Exchange, "the target description can be read in pieces") {
  const std::string read = "qXfer:features:read:target.xml:";
  CHECK(to({read + "0,5", read + "2,3", read + "ffffff,1"}) == Replies{"m<?xml", "mxml", "E01"});
  CHECK(to({read + "0,ffffffff"}).at(0).ends_with("</target>"));
}

TEST_CASE_METHOD(Exchange, "a motion carries the breakpoints and watchpoints that are set") {
  to({"Z0,8000101,2", "Z1,200,4", "Z0,300,4", "z0,300,4", "Z3,10,40", "bc", "vCont;s:1;c", "C0b"});
  REQUIRE(debuggee.motions.size() == 3);
  const Motion& first = debuggee.motions[0];
  CHECK(first.breakpoints == std::set<std::uint32_t>{0x200, 0x8000100});
  CHECK(first.watchpoints == std::set<Watchpoint>{{Watchpoint::Kind::read, 0x10, 0x40}});
  CHECK((first.is_backward && !first.is_step));
  CHECK((!debuggee.motions[1].is_backward && debuggee.motions[1].is_step));
  CHECK_FALSE(debuggee.motions[2].is_step);
}

TEST_CASE_METHOD(Exchange, "watchpoints cannot fill memory") {
  std::vector<std::string> requests(1000);
  for (int i = 0; std::string & request : requests) request = "Z2," + std::to_string(i++) + ",1";
  const Replies replies = to(requests);
  CHECK(replies.front() == "OK");
  CHECK(replies.back() == "E03");
}

TEST_CASE_METHOD(Exchange, "only the step that gdb takes past a watchpoint goes nowhere") {
  debuggee.next_stop = {Stop::Reason::watchpoint, {Watchpoint::Kind::access, 0xABC}};
  const std::string hit = "T05awatch:abc;thread:1;";
  CHECK(to({"c", "s", "s", "bs"}) == Replies{hit, "T05thread:1;", hit, hit});
  CHECK(debuggee.motions.size() == 3);
}

TEST_CASE_METHOD(Exchange, "Ctrl-C stops a continue, and so does a peer that goes away") {
  debuggee.frames_to_a_stop = 1000;
  CHECK(to_bytes({"$c#63", "", "\x03", "$k#6b"}) == "+$T02thread:1;#d4+");
  CHECK(ending == Ending::killed);
  CHECK(to({"c"}) == Replies{"T02thread:1;"});
  CHECK(ending == Ending::lost);
}

TEST_CASE_METHOD(Exchange, "nothing is answered after a detach") {
  CHECK(to({"D", "g"}) == Replies{"OK"});
  CHECK(ending == Ending::detached);
}

TEST_CASE_METHOD(Exchange, "goto waits for a continue, and refuses a frame past the end") {
  CHECK(to({command("goto 91"), command("goto 0:01"), "s", command("frame"), "c",
            command("frame")}) == Replies{printed("there is no frame 91; the last is 90\n"), "OK",
                                          printed("continue will go to frame 60\n"), "OK",
                                          "T05thread:1;", printed("frame 1 of 90\n"), "OK",
                                          "T00thread:1;", printed("frame 60 of 90\n"), "OK"});
}

}  // namespace
}  // namespace framelock::debug
