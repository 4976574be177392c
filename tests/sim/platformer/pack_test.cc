#include "sim/engine/state_fields.h"
#include "sim/pack_parts.h"
#include "tests/sim/platformer/playground.h"
#include "third_party/catch2.h"

namespace framelock::platformer {
namespace {

constexpr std::string_view fair = ".1.o.C./\\.e.S.G\n###############\nplatform 2 at 3 -2 to 9 -3\n";

sim::PackFault fault_of(const std::vector<std::uint8_t>& bytes) {
  sim::Pack pack;
  return sim::read_any_pack(bytes, pack);
}

TEST_CASE("the public reader takes a platformer pack for a newer one, as a released build does") {
  const Playground game(fair);
  sim::Pack pack;
  CHECK(sim::read_pack(game.game.bytes(), pack) == sim::PackFault::newer);
  CHECK_FALSE(sim::is_valid(game.game.rules()));
  CHECK(sim::models().size() == 3);
}

TEST_CASE("every cut and every flipped bit of a pack is noticed") {
  const Playground game(fair);
  const std::vector whole(game.game.bytes().begin(), game.game.bytes().end());
  REQUIRE(fault_of(whole) == sim::PackFault::none);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::vector damaged = whole;
    damaged[at] ^= 1 << at % 8;
    if (fault_of(damaged) == sim::PackFault::none) FAIL("flipped byte " << at);
    damaged.resize(at);
    if (fault_of(damaged) == sim::PackFault::none) FAIL("cut at " << at);
  }
}

TEST_CASE("a pack with any byte forged is refused, or plays") {
  const Playground game(fair);
  std::uint32_t played = 0;
  for (std::size_t at = 8; at < game.game.bytes().size(); ++at) {
    for (const std::uint8_t value : {0x7F, 0x80}) {
      std::vector forged(game.game.bytes().begin(), game.game.bytes().end());
      forged[at] = value;
      const std::uint32_t checksum = sim::pack_checksum(forged);
      std::memcpy(&forged[4], &checksum, sizeof checksum);
      if (fault_of(forged) != sim::PackFault::none) continue;
      played +=
          Playground(formats::OwnedPack::from_bytes(forged)).play(30, "RIGHT").world().frame / 30;
    }
  }
  CHECK(played > 100);
}

TEST_CASE("a level's digest covers its objects") {
  CHECK(sim::level_digest(Playground("1.o.\n####\n").game.rules()) !=
        sim::level_digest(Playground("1..o\n####\n").game.rules()));
}

TEST_CASE("every byte of the state is hashed, and has a name") {
  Playground game(fair, "", 4);
  game.play(20, "RIGHT");
  for (std::size_t at = 0; at < game.state.bytes().size(); ++at) {
    sim::AnyWorld other = game.state;
    reinterpret_cast<std::uint8_t*>(&other.rich())[at] ^= 1;
    const bool is_spare_coin = at >= 180 && at < 304;
    const std::string name = first_mismatch(game.engine, game.state, other).value().field;
    if (hash(other) == hash(game.state) || (name.find(' ') != std::string::npos) != is_spare_coin) {
      FAIL("byte " << at << ": " << name);
    }
  }
}

}  // namespace
}  // namespace framelock::platformer
