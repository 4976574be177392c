#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/base/error.h"
#include "tools/search/sweep/describe.h"

namespace framelock::search {
namespace {

using Catch::Contains;

// A runner starts at x = 12 and goes `run_speed` px a frame, so each expect is plain arithmetic.
struct Suite {
  Suite() {
    scratch.write("flat.level", ".1" + std::string(40, '.') + "\n" + std::string(42, '#'));
  }

  void add(std::string_view name, const std::string& steps, const std::string& tuning = "runner") {
    const std::string text = "level flat.level\ntuning " + tuning + "\n" + steps;
    scripts.emplace_back(machines::Loader().load(scratch.write(name, text)));
  }

  std::string sweep(std::initializer_list<std::string_view> ranges,
                    const Budget& budget_left = {}) const {
    std::vector<Axis> axes;
    for (const std::string_view range : ranges) axes.emplace_back(range, scripts);
    const Sweep grid(axes, scripts);
    const std::string text =
        describe(grid, grid.run({.jobs = 3}, [](std::size_t) {}).value(), budget_left);
    return testing::replaced(text, scratch.path().string() + "/", "");
  }

  testing::Scratch scratch;
  std::vector<Script> scripts;
};

TEST_CASE_METHOD(Suite, "a sweep gives each range, and what breaks on either side of it") {
  add("far.replay", "10 -\nexpect x >= 32\n");
  add("near.replay", "10 -\nexpect x != 52\nexpect x <= 92\n");
  add("other.replay", "10 -\nexpect x > 1000\n", "friction");
  CHECK(sweep({"runner.run_speed=0:8"}) == R"(every expect holds for run_speed 2 to 3 (2 values)
  below: at 1, far.replay:4: expect x >= 32, but x is 22 after frame 10
  above: at 4, near.replay:4: expect x != 52, but x is 52 after frame 10
every expect holds for run_speed 5 to 8 (4 values)
  below: at 4, near.replay:4: expect x != 52, but x is 52 after frame 10
  above: not tried
6 of 9 tunings passed on 2 replays; 1 left out, for another model or no expect
)");
}

TEST_CASE_METHOD(Suite, "a grid gives the ranges of its second key for each value of its first") {
  add("a.replay", "4 A\nexpect x >= 20\nexpect y <= -4\n");
  CHECK(sweep({"runner.run_speed=1:3", "runner.rise_speed=1:5"}) == R"(every expect holds for:
run_speed 1
  none
run_speed 2 to 3
  rise_speed 3 to 5; below, a.replay:5 breaks
6 of 15 tunings passed on 1 replay
)");
}

TEST_CASE_METHOD(Suite, "a sweep that could show nothing, or would take too long, is refused") {
  add("a.replay", "4 A\nexpect x > 1000\n");
  CHECK_THAT(sweep({"runner.run_speed=1:3"}), Contains("no value at which every expect holds"));
  CHECK_THROWS_WITH(sweep({"friction.gravity=0:1"}), Contains("no replay of the friction model"));
  CHECK_THROWS_WITH(sweep({"runner.run_speed=1:2", "runner.run_speed=1:2"}), Contains("different"));
  CHECK_THROWS_WITH(sweep({"momentum.gravity=0:9999", "momentum.run_speed=0:9999"}),
                    Contains("at most"));
}

TEST_CASE_METHOD(Suite, "replays that agree on no value are shown one by one") {
  add("fast.replay", "10 -\nexpect x >= 62\n");
  add("slow.replay", "10 -\nexpect x <= 32\n");
  CHECK_THAT(sweep({"runner.run_speed=0:8"}),
             Contains("alone, fast.replay holds for run_speed 5 to 8\n"
                      "  alone, slow.replay holds for run_speed 0 to 2\n"));
  CHECK_THAT(sweep({"runner.run_speed=0:8"}, {.has_time = [] { return false; }}),
             Contains("alone, fast.replay was not swept within the --time-limit\n"));
}

TEST_CASE("an axis has every value that the key can hold") {
  CHECK(Axis("friction.jump_speed=2:3", {}).size() == 257);
  CHECK(Axis("friction.jump_speed=2:3:0.25", {}).size() == 5);
  CHECK_THROWS_AS(
      Axis(GENERATE("friction.gravity=1", "friction.gravity=2:1", "friction.gravity=0:9",
                    "friction.gravity=0:1:0", "friction.gravity=0:1:1:1"),
           {}),
      InputError);
}

}  // namespace
}  // namespace framelock::search
