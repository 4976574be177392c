// Files as each version of each format stored them. They are never edited: if one no longer opens,
// then neither do users' files.

#include <fmt/core.h>

#include "net/protocol/protocol.h"
#include "net/secure/known_server.h"
#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/base/file.h"
#include "tools/formats/game_file.h"
#include "tools/formats/replay_writer.h"
#include "tools/formats/tuning_file.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/maps/load_level.h"
#include "tools/search/check/check.h"
#include "tools/verify/import/import.h"
#include "tools/verify/verify.h"

namespace framelock::testing {
namespace {

const std::filesystem::path v1 = "tests/frozen/v1";
const std::filesystem::path v2 = "tests/frozen/v2";
const std::filesystem::path v3 = "tests/frozen/v3";

verify::Verdict check_against_golden(const std::filesystem::path& replay, std::uint32_t frames) {
  machines::Loader loader;
  verify::Verdict verdict = verify::verify_replay(replay, loader);
  REQUIRE(verdict.comparison);
  CHECK(verdict.result() == verify::Verdict::Result::passed);
  CHECK(verdict.comparison->unchecked.empty());
  CHECK(verdict.playthrough.frames == frames);
  return verdict;
}

TEST_CASE("a version 1 replay, golden, level and tuning open whole") {
  check_against_golden(v1 / "pair.replay", 145);
  const formats::LevelFile level = maps::load_level(v1 / "yard.level");
  CHECK(formats::format_level(level.view(), level.starts) ==
        "....................\n..........====......\n...................G\n"
        "......---..........G\n.1.2.3.4....^......G\n####################\n");
  const sim::Tuning tuning = formats::load_tuning((v1 / "lively.toml").string()).tuning;
  CHECK(std::vector(tuning.values.begin(), tuning.values.begin() + 11) ==
        std::vector{3, 4, 2, 32, 17, 576, 23, 235, 384, 640, 448});
}

TEST_CASE("a version 1 check opens whole") {
  machines::Loader loader;
  const verify::Verdict verdict = search::verify_test(v1 / "yard.check", loader);
  std::vector<std::pair<std::string, bool>> claims;
  claims.reserve(verdict.claim_results.size());
  for (const verify::ClaimResult& claim_result : verdict.claim_results) {
    claims.emplace_back(claim_result.claim, claim_result.holds);
  }
  REQUIRE(claims == decltype(claims){{"beatable", true},
                                     {"beatable x > 60", true},
                                     {"never y < -200 and status == playing", true},
                                     {"never p2.x > 60", false}});
  CHECK(verdict.claim_results[2].finding ==
        "it held through 200000 frames of search from seed 7, and in 1 replay");
}

TEST_CASE("a version 2 pack opens whole, and so does a match of the platformer model") {
  const auto stored =
      formats::OwnedPack::from_bytes(protocol::as_bytes(read_file(v2 / "fair.pack", 4096)));
  CHECK(stored.has_level(maps::load_level(v2 / "fair.level")));
  CHECK(stored.model().name == "platformer");
  check_against_golden(v2 / "fair.match", 93);
  CHECK_FALSE(importer::import_file({.file = v2 / "fair.match"}).desync_frame);
}

TEST_CASE("a version 1 pack opens whole") {
  const auto stored =
      formats::OwnedPack::from_bytes(protocol::as_bytes(read_file(v1 / "yard.pack", 4096)));
  const formats::OwnedPack made(maps::load_level(v1 / "yard.level"),
                                formats::load_tuning((v1 / "lively.toml").string()));
  CHECK(std::ranges::equal(
      formats::OwnedPack(sim::Pack{stored.rules(), stored.level_name(), stored.tuning_name()})
          .bytes(),
      made.bytes()));
}

TEST_CASE("a version 1 save opens whole") {
  const importer::Imported imported = importer::import_file(
      {.file = v1 / "solo.sav", .level = v1 / "yard.level", .tuning = v1 / "lively.toml"});
  CHECK_FALSE(imported.desync_frame);
  const Scratch scratch;
  formats::save_replay(imported.draft, scratch / "solo.replay", maps::load_level);
  std::filesystem::copy(v1 / "solo.golden.csv", scratch.path());
  check_against_golden(scratch / "solo.replay", 126);
}

TEST_CASE("a save of the platformer model opens whole") {
  const importer::Imported imported = importer::import_file(
      {.file = v2 / "dash.sav", .level = v2 / "fair.level", .tuning = "platformer"});
  CHECK_FALSE(imported.desync_frame);
  const Scratch scratch;
  formats::save_replay(imported.draft, scratch / "dash.replay", maps::load_level);
  std::filesystem::copy(v2 / "dash.golden.csv", scratch.path());
  check_against_golden(scratch / "dash.replay", 250);
}

TEST_CASE("a version 1 marks.toml opens whole") {
  const formats::LevelFile level = maps::load_level(v1 / "maps/cellar.tmx");
  CHECK(formats::format_level(level.view(), level.starts) == "1^-GG.\n#####.\n");
}

// link.gba is tests/tools/machines/rom/programs/link.c as one compiler built it, since a match
// names its bytes.
TEST_CASE("a replay of linked consoles opens whole, and so do their version 2 matches") {
  CHECK_FALSE(check_against_golden(v2 / "games/link.replay", 16).has_stale_head);

  // They were played on versions 1 and 2 of the cable.
  const char* const match = GENERATE("games/evening.match", "games/night.match");
  const importer::Imported imported =
      importer::import_file({.file = v2 / match, .game = v2 / "games/link.toml"});
  CHECK_FALSE(imported.desync_frame);
  const Scratch scratch;
  formats::save_replay(imported.draft, scratch / "link.replay", maps::load_level);
  CHECK(read_file(scratch / "link.p1.sav", 16) == "first");
  CHECK(read_file(scratch / "link.p2.sav", 16) == "second");
  std::filesystem::copy(v2 / "games/link.golden.csv", scratch.path());
  check_against_golden(scratch / "link.replay", 16);
}

TEST_CASE("a version 1 game file, set-up and golden of a core and of a program open whole") {
  CHECK_FALSE(check_against_golden(v1 / "games/lift.replay", 5).has_stale_head);
  CHECK_FALSE(check_against_golden(v1 / "games/tally.replay", 3).has_stale_head);
}

TEST_CASE("a version 2 core opens whole") {
  CHECK_FALSE(check_against_golden(v2 / "games/tide.replay", 5).has_stale_head);
}

TEST_CASE("a version 1 game file of a ROM opens whole") {
  const formats::GameFile game = formats::load_game_file(v1 / "games/rom.toml");
  std::string text = game.tick;
  for (const auto& link : {game.rom, game.elf, game.save})
    text += ' ' + link.path.filename().string();
  for (const auto& entries : {game.watches, game.keys}) {
    for (const auto& entry : entries) {
      const formats::GameFile::Place& place = entry.place;
      text += fmt::format("\n{} {}{} {:x}+{} {}/{}", entry.name, place.path, place.symbol,
                          place.address.value_or(0), place.offset, place.type, place.scale);
    }
  }
  CHECK(text ==
        "call update hop.gba hop.elf start.sav\n"
        "x game::hero.pos.x 0+0 /0\ny main::player.y 0+0 /256\nlives  3001234+0 u8/0\n"
        "score stats 0+4 u16/0\ngravity tuning.gravity 0+0 /256");
}

// hopper.elf is tests/tools/machines/rom/programs/hopper.c as one compiler built it.
TEST_CASE("a version 1 picture golden opens whole, with structs, a digest and a chain of set-ups") {
  const verify::Verdict verdict = check_against_golden(v3 / "games/hopper.replay", 24);
  CHECK_FALSE(verdict.has_stale_head);
  CHECK(verdict.screens.value().pictures == 4);
}

TEST_CASE(
    "a picture golden of two consoles opens whole, with a late first tick and a whole array") {
  const verify::Verdict verdict = check_against_golden(v3 / "games/duet.replay", 12);
  CHECK_FALSE(verdict.has_stale_head);
  CHECK(verdict.screens.value().pictures == 2);
}

TEST_CASE("a ROM's match from a server of protocol 3 opens whole, after its set-ups and keys") {
  const importer::Imported imported =
      importer::import_file({.file = v3 / "games/duet.match", .game = v3 / "games/duet.toml"});
  CHECK_FALSE(imported.desync_frame);
  CHECK(imported.warnings.empty());
  const Scratch scratch;
  formats::save_replay(imported.draft, scratch / "duet.replay", maps::load_level);
  CHECK(scratch.read("duet.p1.sav") == "mine");
  CHECK(scratch.read("duet.p2.sav") == read_file(v3 / "games/duet.sav", 512));
  for (const char* golden : {"games/duet.golden.csv", "games/duet.golden.png"})
    std::filesystem::copy(v3 / golden, scratch.path());
  check_against_golden(scratch / "duet.replay", 12);
}

TEST_CASE("a version 1 match opens whole") {
  CHECK_FALSE(check_against_golden(v1 / "duel.match", 130).playthrough.hash_mismatch);
}

TEST_CASE("a race from a server of protocol 3 plays to the hashes that it recorded") {
  machines::Loader loader;
  const verify::Verdict verdict = verify::verify_replay(v3 / "race.match", loader);
  CHECK(verdict.result() == verify::Verdict::Result::passed);
  CHECK(verdict.playthrough.frames == 30);
  CHECK(verdict.playthrough.recorded_hash_count == 30);
}

TEST_CASE("a version 1 known_servers still guards each of its servers") {
  const Scratch scratch;
  std::filesystem::copy(v3 / "state/known_servers", scratch.path());
  const auto check = [&](const protocol::Address& server, std::string_view fingerprint) {
    return secure::KnownServer(server, {}, scratch.path())
        .check({secure::parse_fingerprint(fingerprint).value(), "self-signed"});
  };
  // This is what `openssl x509 -fingerprint -sha256` prints for state/server.pem.
  const std::string pinned = "AC6F452A6F2328A85C5B2DCA2ED9AFF75894BC3D462F1C9D79A97C348F297D6B";
  CHECK_THAT(check({"127.0.0.1", 44431}, std::string(64, '0')).message,
             Catch::StartsWith("its certificate has changed"));
  const secure::Verdict known = check({"127.0.0.1", 44431}, pinned);
  CHECK((known.pin && known.message.empty()));
  CHECK_THAT(check({"localhost", 40707}, pinned).message,
             Catch::StartsWith("no authority vouches for its certificate any more"));
}

}  // namespace
}  // namespace framelock::testing
