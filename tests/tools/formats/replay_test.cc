#include <sstream>

#include "tests/support/scene.h"
#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/formats/check.h"
#include "tools/formats/replay_text.h"
#include "tools/formats/replay_writer.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/maps/load_level.h"
#include "tools/verify/play.h"

namespace framelock::testing {
namespace {

using Catch::Contains;

constexpr const char* two_starts = "........\n.1..2...\n########\n";

struct Folder : Scratch {
  Folder() { write("my levels/a.level", two_starts); }
  formats::Replay load(const std::string& text) const {
    return machines::load_replay(write("a.replay", text));
  }
};

std::string steps_of(const formats::Replay& replay) {
  const machines::Playhead playhead(machines::Loader().open(replay.scenario));
  std::string text;
  replay.for_each_step([&](const formats::Step& step) {
    if (const auto* hold = std::get_if<formats::Hold>(&step)) {
      text += formats::format_hold(*hold, replay.scenario.player_count);
    } else {
      text += playhead.bind(std::get<formats::Expect>(step).condition).at(0).clause().text();
    }
    text += ';';
  });
  return text;
}

TEST_CASE_METHOD(Folder, "a replay as people save it is the clean replay") {
  const std::string clean =
      "level my levels/a.level\ntuning friction\nplayers 2\nstart 20 16\n"
      "3 RIGHT+A | -\nexpect p2.status == playing\nexpect x > 1.5\n";
  const std::string saved = GENERATE_COPY(
      std::string(clean), replaced(clean, "\n", "\r\n"), "\xEF\xBB\xBF" + clean,
      replaced(clean, "\n", "\t# why\n\n  "), clean.substr(0, clean.size() - 1),
      replaced(clean, "RIGHT+A", "a + Right"), replaced(clean, " | ", "|"),
      replaced(clean, "tuning friction", "TUNING\tFriction  "),
      replaced(clean, "x > 1.5", "X>1.50#c"),
      replaced(clean, "p2.status == playing", "P2.Status==PLAYING"), replaced(clean, "/", "\\"),
      replaced(clean, "my levels/a.level", "\"my levels/a.level\""), "version 1\n" + clean);
  const formats::Replay replay = load(saved);
  CHECK(steps_of(replay) == "3 RIGHT+A | -;p2.status == playing;x > 1.5;");
  CHECK(formats::format_starts(replay.scenario.pack->rules(), 2) == "20 16 | 36 16");
}

TEST_CASE("a comment may follow a keyword with no blank between them") {
  std::istringstream replay(" game take#2.toml #\npinned#a guard\n1 A\nscreen#the title\n");
  std::string steps;
  const formats::ReplayHead head = formats::parse_replay(
      replay, "a.replay", [&](const auto& step) { steps += formats::format_step(step, 1) + ';'; });
  CHECK(head.game.text == "take#2.toml");
  CHECK(head.is_pinned);
  CHECK(steps == "1 A;screen;");

  std::istringstream check("game take#2.toml\nbeatable#was x > 60\n");
  const formats::CheckFile file = formats::parse_check(check, "a.check");
  CHECK(file.head.game.text == "take#2.toml");
  CHECK(file.claims.at(0).text() == "beatable");
}

TEST_CASE_METHOD(Folder, "a bad replay names the line and the cause") {
  const auto [lines, message] = GENERATE(table<std::string, std::string>({
      {"1 RIHGT", ":3: unknown button 'RIHGT'; did you mean 'RIGHT'?"},
      {"1 RIGHT A", ":3: 'RIGHT A' is not a button"},
      {"1 RIGHT+", ":3: a button is missing"},
      {"30", ":3: a button is missing"},
      {"0 A", ":3: an input line lasts at least 1 frame"},
      {"-4 A", ":3: an input line lasts at least 1 frame"},
      {"1.5 A", ":3: '1.5' is not a whole number"},
      {"1 A | B", ":3: the line has 2 columns"},
      {"players 2\n1 A", ":4: the line has 1 column"},
      {"players 5", ":3: players must be from 1 to 4"},
      {"1 A\nstart 4 8", ":4: 'start' must stand before"},
      {"tuning runner", ":3: 'tuning' is already on line 2"},
      {"start 4", ":3: a start is X Y"},
      {"start 1e30 0", ":3: the start at 1e+30 0 is outside"},
      {"start 12 20\n1 A", ":3: the start at 12 20 puts"},
      {"start 4 8 | 4 8\n1 A", ":3: there are more starts"},
      {"expct x > 1", ":3: unknown keyword 'expct'; did you mean 'expect'?"},
      {"expect x 1", ":3: 'x 1' is not COLUMN OP VALUE"},
      {"expect x => 1", ":3: unknown comparison"},
      {"expect staus == won\n1 A", ":3: unknown column 'staus'"},
      {"expect status > won\n1 A", ":3: status can only be compared"},
      {"expect p2.x > 1\n1 A", ":3: there is no player 'p2'"},
      {"expect x > 1,5\n1 A", ":3: x must be a number"},
      {"expect x > 1 and", ":3: '' is not COLUMN OP VALUE"},
      {"expect x > 1 or y > 1", ":3: 'x > 1 or y > 1' has two comparisons"},
      {"wait on_ground", ":3: 'on_ground' is not COLUMN OP VALUE"},
      {"set x == 1", ":3: 'x == 1' is not COLUMN = VALUE"},
      {"trace here", ":3: the whole line is: trace from here"},
      {"1 A\ntrace from here", ":4: the replay has no input line"},
      {"trace from here\ntrace from here", ":4: 'trace' is already on line 3"},
      {"game a.toml\n1 A", ":2: a game stands in place of a tuning"},
      {"key gravity = 1\n1 A", ":3: 'key' is for a game file"},
      {"key a = 1\nkey A = 2", ":4: the key 'A' is already on line 3"},
      {"version 2", ":3: this replay is version 2"},
      {"# nothing", ":3: the replay has no input line"},
      {"10000000 A\n1 A", ":4: the replay is longer than the limit"},
      {"99999999999999999999999 A", ":3: the replay is longer than the limit"},
      {std::string(70'000, '#'), ":3: the line is longer than"},
  }));
  const auto file = write("a.replay", "level my levels/a.level\ntuning friction\n" + lines);
  CHECK_THROWS_WITH(verify::play(machines::Loader().load(file)), Contains("a.replay" + message));
}

TEST_CASE_METHOD(Folder, "a missing file is blamed on the line that names it") {
  CHECK_THROWS_WITH(load("tuning friction\nlevel b.level\n1 A"),
                    Contains("a.replay:2:") && Contains("b.level"));
  CHECK_THROWS_WITH(load(""), Contains("a.replay:1: a 'level FILE' line"));
  CHECK_THROWS_WITH(load("tuning friction\n1 A"), Contains("a.replay:2: a 'level FILE' line"));
}

TEST_CASE_METHOD(Folder, "the inputs' digest follows the buttons, not the lines") {
  const auto digest = [&](const std::string& inputs) {
    return load("level my levels/a.level\ntuning friction\n" + inputs).inputs.digest();
  };
  CHECK(digest("5 A\n1 -") == digest("2 A\nexpect x > 0\n3 A\n1 -"));
  CHECK(digest("5 A\n1 -") != digest("4 A\n2 -"));
  CHECK(digest("5 A\n1 -") != digest("5 A\n2 -"));
}

TEST_CASE_METHOD(Folder, "a saved replay names the files it has, and writes those it lacks") {
  write("out/run.level", "someone's own file");
  const bool has_files = GENERATE(true, false);
  formats::ReplayDraft draft{
      {.pack = has_files ? game_of(two_starts, "modern")
                         : game_of(".1\n##\n", "friction gravity=1", {formats::Start{8.5, 3}}),
       .level_path = path() / "my levels/a.level"}};
  draft.add({sim::Pad{1}}, 2);
  draft.add({sim::Pad{1}, sim::Pad{2}});
  formats::save_replay(draft, path() / "out/run.replay", maps::load_level);

  CHECK(read("out/run.replay") ==
        (has_files ? "version 1\nlevel ../my levels/a.level\ntuning modern\n\n3 A\n"
                   : "version 1\nlevel run-2.level\ntuning run.toml\nstart 8.5 3\n\n3 A\n"));
  CHECK(read("out/run.level") == "someone's own file");
  CHECK(sim::pack_digest(machines::load_replay(path() / "out/run.replay").scenario.pack->rules()) ==
        sim::pack_digest(draft.scenario.pack->rules()));
}

TEST_CASE_METHOD(Folder, "a saved replay of a game file keeps the values that were set") {
  formats::ReplayDraft draft{{.game_path = path() / "game.toml", .keys = {{"gravity", "1"}}}};
  draft.scenario.keep(std::array{formats::Override::parse("game.Gravity=2"),
                                 formats::Override::parse("friction.gravity=3"),
                                 formats::Override::parse("game.colour=#f00")});
  draft.add({sim::Pad{1}});
  formats::save_replay(draft, path() / "out/run.replay", maps::load_level);
  CHECK(read("out/run.replay") ==
        "version 1\ngame ../game.toml\nkey gravity = 2\nkey colour = \"#f00\"\n\n1 A\n");
  CHECK(machines::load_replay(path() / "out/run.replay").scenario.keys.at(1).value == "#f00");
}

}  // namespace
}  // namespace framelock::testing
