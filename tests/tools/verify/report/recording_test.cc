#include "tests/tools/verify/report/games.h"
#include "third_party/catch2.h"
#include "tools/verify/report/html/report.h"

namespace framelock::report {
namespace {

using formats::Hold;
using formats::Stretch;
using Frames = std::vector<std::int64_t>;

// Each is checked to be the screen of its frame.
Frames frames_of_stills(const std::vector<formats::Step>& steps, const Excerpt& excerpt,
                        const std::string& golden = "", std::int64_t run_around = 0) {
  const auto game = std::make_shared<Counter>(
      1, std::vector<formats::Column>{{"n"}},
      [](std::uint32_t frame, std::uint32_t, std::uint32_t) { return frame; });
  Recorded recorded = record(game, steps, excerpt, golden);
  if (run_around > 0) recorded.recording.add_stills_around(run_around);
  Frames frames;
  for (const Still& still : recorded.recording.stills) {
    CHECK(still.screens.at(0).pixels.at(0) == still.frame);
    frames.push_back(still.frame);
  }
  return frames;
}

TEST_CASE_METHOD(Retuned, "a long replay is recorded around its divergence") {
  overrides = {formats::Override::parse("runner.rise_speed=2")};
  const Recording recording = record("999 -\n1 A\n999 -\n", {80}).recording;
  CHECK(recording.first_frame == 990);
  for (const Trace* trace : {&recording.golden, &recording.now}) {
    const std::vector<double> y = trace->numbers(0, "y");
    REQUIRE(y.size() == 80);
    CHECK(y[9] == y[0]);
    CHECK(y[10] < y[0]);
  }
  // One rises 9 px and the other 18.
  CHECK(recording.drift == 9);
}

TEST_CASE_METHOD(Retuned, "a stretch is recorded wherever the divergence is") {
  const auto x_in = [&](Stretch stretch) {
    return record("50 -\n", {4, 0, stretch}).recording.now.numbers(0, "x");
  };
  CHECK(x_in({20, 22}) == std::vector<double>{52, 54, 56});
  CHECK(x_in({20, 20}) == std::vector<double>{52});
  CHECK(x_in({20, 40}) == std::vector<double>{52, 54, 56, 58});
  CHECK(x_in({49, 60}) == std::vector<double>{110, 112});
}

TEST_CASE_METHOD(Retuned, "a shortened recording keeps its divergence") {
  overrides = {formats::Override::parse("runner.rise_speed=2")};
  Recording recording = record("999 -\n1 A\n999 -\n", {2000}).recording;
  recording.shorten(80);
  CHECK(recording.first_frame == 990);
  const std::vector<double> y = recording.golden.numbers(0, "y");
  REQUIRE(y.size() == 80);
  CHECK(y[9] == y[0]);
  CHECK(y[10] < y[0]);
}

TEST_CASE("a replay in which very much changes is kept for fewer frames, round its failure",
          "[long]") {
  std::vector<formats::Column> columns{{"n"}};
  while (columns.size() < 250) columns.push_back({"n" + std::to_string(columns.size())});
  const formats::Expect wrong{formats::Condition::parse("n == 0")};
  const Recording recording =
      record(std::make_shared<Counter>(1, columns), {Hold{5000}, wrong, Hold{20000}}, {36'000})
          .recording;
  const std::vector<double> last_column = recording.now.numbers(0, "n249");
  CHECK(last_column.size() < 12'000);
  CHECK(recording.first_frame < 5000);
  CHECK(recording.first_frame + std::ssize(last_column) > 6000);
  CHECK(last_column.front() == 10 * recording.first_frame);
  CHECK(last_column.back() == 10 * (recording.first_frame + std::ssize(last_column) - 1));
}

TEST_CASE("screens are spread over a replay, or over its stretch") {
  CHECK(frames_of_stills({Hold{100}}, {1000, 4}) == Frames{1, 26, 51, 76, 100});
  CHECK(frames_of_stills({Hold{100}}, {1000, 4, Stretch{7, 9}}) == Frames{7, 8, 9});
}

TEST_CASE("screens are kept of the divergence, of its aftermath and of a failed expect") {
  const formats::Expect wrong{formats::Condition::parse("n == 0")};
  CHECK(frames_of_stills({Hold{80}, wrong, Hold{20}}, {1000, 1}, "10\n20\n0\n", 3) ==
        Frames{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 18, 23, 33, 48, 63, 80, 100});
}

TEST_CASE("a run of screens leads up to a failure, within the stretch") {
  CHECK(frames_of_stills({Hold{300}}, {1000, 1, Stretch{150, 202}}, "", 200) ==
        Frames{150, 155, 170, 180, 185, 190, 191, 192, 193, 194, 195, 196, 197, 198, 199, 200, 201,
               202});
}

TEST_CASE("a queue of rows gives back its numbers and words, and stores only their changes") {
  const std::vector<Row> rows{{0, "a", -5}, {0, "", 1LL << 45}, {"-", 7, 1LL << 45}, {3, 7, -1}};
  RowQueue queue(3);
  for (const Row& row : rows) queue.push(row);
  RowQueue middle = queue.slice(1, 2);
  const std::size_t bytes = queue.bytes();
  queue.push(rows.back());
  CHECK(queue.bytes() == bytes + 1);

  for (const Row& row : rows) {
    queue.pop();
    CHECK((queue.popped() == row));
  }
  REQUIRE(middle.size() == 2);
  for (const Row& row : {rows[1], rows[2]}) {
    middle.pop();
    CHECK((middle.popped() == row));
  }
}

TEST_CASE("a long wait keeps only so many screens") {
  const Frames frames =
      frames_of_stills({formats::Wait{formats::Condition::parse("n == 5000")}}, {1000, 4});
  CHECK(frames.size() >= 4);
  CHECK(frames.size() <= 8);
  CHECK(frames.back() > 400);
}

TEST_CASE("a stretch is given in frames or as m:ss") {
  CHECK(Stretch::parse("7", "2:10") == Stretch{7, 7800});
  CHECK(Stretch::parse("0:00", " 0:01 ") == Stretch{1, 60});
  CHECK(Stretch::parse("5", "") == Stretch{5, formats::max_replay_frames});
  for (const char* text : {"1:5", "1:60", ":30", "-3", "1.5", "1:00:00", "x"})
    CHECK_THROWS_WITH(Stretch::parse(text, ""), Catch::Contains("give a frame"));
  CHECK_THROWS_WITH(Stretch::parse("0", ""), Catch::Contains("the first frame is 1"));
  CHECK_THROWS_WITH(Stretch::parse("", "99999999999999999999:00"), Catch::Contains("no replay"));
  CHECK_THROWS_WITH(Stretch::parse("9", "8"), Catch::Contains("before --from"));
}

TEST_CASE_METHOD(Retuned, "a full page lists the replays that it has no room to draw") {
  const std::array paths{bless("short.replay", "5 -\n"), bless("far.replay", "9 -\n")};
  const auto html_within = [&](std::size_t bytes) {
    Page page(paths.size());
    for (std::size_t i = 0; i < paths.size(); ++i) page.draw(i, verifier_of(paths[i]));
    return std::move(page).html({.failed = 2}, bytes);
  };
  const auto count_drawn = [](const std::string& page) {
    int count = 0;
    for (std::size_t at = 0; (at = page.find("\"recording\":", at + 1)) != std::string::npos;)
      ++count;
    return count;
  };
  CHECK(count_drawn(html_within(max_drawing_bytes)) == 2);
  const std::string page = html_within(10);
  CHECK(count_drawn(page) == 1);
  CHECK(page.find("\"recording\":") < page.find("short.replay"));
  CHECK(page.find("short.replay") != std::string::npos);
}

}  // namespace
}  // namespace framelock::report
