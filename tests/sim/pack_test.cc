#include "sim/pack.h"

#include <vector>

#include "tests/support/scene.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

using sim::PackFault;
using Bytes = std::vector<std::uint8_t>;

const formats::OwnedPack& sample() {
  static const formats::OwnedPack game = game_of(".....\n.1-^G\n##=##\n", "modern");
  return game;
}

Bytes written(const sim::Pack& pack) {
  Bytes bytes(sim::pack_size(pack.rules.level));
  sim::write_pack(pack, bytes);
  return bytes;
}

PackFault fault_of(std::span<const std::uint8_t> bytes) {
  sim::Pack pack;
  return sim::read_pack(bytes, pack);
}

TEST_CASE("a pack reads back as it was written, with long names cut") {
  const Bytes bytes = written({sample().rules(), std::string(40, 'n'), "floaty"});
  sim::Pack pack;
  REQUIRE(sim::read_pack(bytes, pack) == PackFault::none);
  CHECK(pack.rules.tuning == sample().rules().tuning);
  CHECK(pack.rules.starts == sample().rules().starts);
  CHECK(pack.rules.level.at(3, 1) == sim::Tile::hazard);
  CHECK(pack.level_name == std::string(32, 'n'));
  CHECK(pack.tuning_name == "floaty");
  CHECK(sim::pack_digest(pack.rules) == sim::pack_digest(sample().rules()));
}

TEST_CASE("a pack that is cut or changed anywhere is refused") {
  const Bytes whole = written({sample().rules()});
  for (std::size_t i = 0; i < whole.size(); ++i) {
    CHECK(fault_of(std::span(whole).first(i)) ==
          (i < 4 ? PackFault::not_a_pack : PackFault::truncated));
    Bytes changed = whole;
    changed[i] ^= 0x10;
    CHECK(fault_of(changed) != PackFault::none);
  }
}

TEST_CASE("a pack from a later version says so") {
  Bytes bytes = written({sample().rules()});
  bytes[8] = 2;
  CHECK(fault_of(bytes) == PackFault::newer);
}

TEST_CASE("a sound checksum does not get unsafe rules past the reader") {
  sim::Rules rules = sample().rules();
  Bytes cells(rules.level.cells, rules.level.cells + 15);
  rules.level.cells = cells.data();
  SECTION("a value out of range") { rules.tuning.values[3] = 0x7FFF'FFFF; }
  SECTION("a start in a wall") { rules.starts[3].y += 3600; }
  SECTION("a start far away") { rules.starts[0].x = -0x7FFF'FFFF; }
  SECTION("a cell that is no tile") { cells[0] = 3; }
  CHECK(fault_of(written({rules})) == PackFault::invalid_rules);
}

}  // namespace
}  // namespace framelock::testing
