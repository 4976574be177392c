#include "net/protocol/address.h"
#include "net/protocol/match.h"
#include "net/protocol/room_code.h"
#include "sim/tick.h"
#include "tests/net/fake/scripted_console.h"
#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/machines/loader/load_replay.h"

namespace framelock::protocol {
namespace {

using Catch::Contains;

TEST_CASE("addresses are read as people write them") {
  CHECK(parse_address("example.test:80") == Address{"example.test", 80});
  CHECK(parse_address("[::1]:0") == Address{"::1", 0});
  CHECK(parse_address("[::1]") == Address{"::1", 7460});
  CHECK(parse_address("localhost") == Address{"localhost", 7460});
  CHECK(parse_address(":9") == Address{"127.0.0.1", 9});
  CHECK(parse_address("9") == Address{"127.0.0.1", 9});
  CHECK(to_string(Address{"::1", 5}) == "[::1]:5");
  for (const char* bad : {"", "a:", "a:65536", "a:-1", "a:1x", "::1", "tcp://a:1", "[::1"}) {
    CAPTURE(bad);
    CHECK_THROWS_AS(parse_address(bad), std::invalid_argument);
  }
}

TEST_CASE("room codes are read as people type them") {
  CHECK(parse_room_code(" abcd-oil1 2345\n") == "ABCD01112345");
  CHECK_FALSE(parse_room_code("ABCD0111234"));
  CHECK_FALSE(parse_room_code("../../../etc"));
}

struct Recording {
  Recording() {
    MatchWriter writer(testing::pack_of(game), 3);
    header_size = (bytes = writer.take()).size();
    for (const sim::AnyWorld& world : worlds) {
      const auto& [first, second, third, none] = world.simple().players;
      writer.add({first.buttons, second.buttons, third.buttons}, sim::hash(world));
    }
    writer.add_drop(2, 131);
    writer.add_end();
    bytes += writer.take();
  }

  formats::OwnedPack game = testing::arena();
  std::vector<sim::AnyWorld> worlds = testing::PadScript{}.play(game.rules(), 3, 130);
  std::string bytes;
  std::size_t header_size = 0;
};

TEST_CASE_METHOD(Recording, "a match reads back as it was written") {
  const Match match = read_match(bytes);
  CHECK(match.pack == testing::pack_of(game));
  REQUIRE(match.frames.size() == 130);
  CHECK(match.frames[129].pads[2] == testing::PadScript{}.pad(2, 130));
  CHECK(match.frames[129].hash == sim::hash(worlds.back()));
  CHECK(match.drop_frames == std::array<std::uint32_t, 4>{0, 0, 131, 0});
  CHECK(match.ended);
}

TEST_CASE_METHOD(Recording, "a match cut anywhere after its header opens with its whole records") {
  for (std::size_t size = 0; size < bytes.size(); size += 3) {
    const std::string_view cut = std::string_view(bytes).substr(0, size);
    if (size < header_size) {
      CHECK_THROWS_AS(read_match(cut), MatchError);
    } else {
      const Match match = read_match(cut);
      CHECK((match.frames.size() % 60 == 0 || match.frames.size() == 130));
      CHECK_FALSE(match.ended);
    }
  }
}

TEST_CASE_METHOD(Recording, "damage inside a match is never taken for a shorter game") {
  for (std::size_t at = header_size; at + 3 < bytes.size(); ++at) {
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(damaged[at] ^ 0x05);
    try {
      const Match match = read_match(damaged);
      CHECK(match.frames.size() == 130);
    } catch (const MatchError& error) {
      CHECK_THAT(error.what(), Contains("damaged after frame"));
    }
  }
}

TEST_CASE_METHOD(Recording, "newer and foreign files are refused by name") {
  CHECK_THROWS_WITH(read_match(testing::replaced(bytes, "match\x10\x01", "match\x10\x03")),
                    Contains("version 3"));
  CHECK_THROWS_WITH(read_match("level a.level\n30 RIGHT\n"), "it is not a match");
}

TEST_CASE_METHOD(Recording, "a match of another state version opens with its hashes unchecked") {
  const testing::Scratch scratch;
  const auto hashes_in = [&](std::string_view file) {
    const formats::Replay replay = machines::load_replay(scratch.write("a.match", file));
    CHECK(replay.inputs.frames() == 130);
    int hashes = 0;
    replay.for_each_step([&](const formats::Step& step) {
      hashes += std::holds_alternative<formats::RecordedHash>(step) ? 1 : 0;
    });
    return hashes;
  };
  CHECK(hashes_in(bytes) == 130);
  const std::string current =
      std::string("match\x10\x01\x18") + static_cast<char>(sim::state_version);
  CHECK(hashes_in(testing::replaced(bytes, current, "match\x10\x01\x18\x7F")) == 0);
}

}  // namespace
}  // namespace framelock::protocol
