#include "tools/verify/second_play.h"

#include "tests/support/scratch.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

enum class Snapshots : std::uint8_t { whole, short_and_known, short_and_unknown };

// It counts the frames on which any button is held.
class Counter final : public machines::Machine {
 public:
  Counter(const formats::Columns& columns, Snapshots snapshots)
      : Machine(columns), snapshots_(snapshots) {}

  void step(const sim::Pads& pads) override { count_ += pads[0].bits != 0 ? 1 : 0; }
  formats::Value read(std::size_t /*seat*/, std::size_t /*column*/) const override {
    return {count_};
  }
  void save(machines::Bytes& bytes) const override { bytes.push_back(count_); }
  void load(std::span<const std::uint8_t> snapshot) override {
    if (snapshots_ == Snapshots::whole) count_ = snapshot[0];
  }

 private:
  Snapshots snapshots_;
  std::uint8_t count_ = 0;
};

class CounterGame final : public machines::Game {
 public:
  CounterGame(Snapshots snapshots, std::shared_ptr<const machines::Setup> setup)
      : Game({.snapshots = snapshots == Snapshots::short_and_known ? machines::Snapshots::partial
                                                                   : machines::Snapshots::unproven},
             std::move(setup)),
        snapshots_(snapshots) {}

  std::unique_ptr<machines::Machine> switch_on(
      const formats::StepSource& /*inputs*/) const override {
    return std::make_unique<Counter>(columns_, snapshots_);
  }
  std::vector<formats::TuningKey> keys() const override { return {}; }
  machines::GamePointer with(formats::Overrides /*overrides*/) const override {
    return std::make_shared<CounterGame>(snapshots_, setup());
  }

 private:
  formats::Columns columns_{{{"count"}}};
  Snapshots snapshots_;
};

verify::Verdict play_twice(const machines::GamePointer& game, const formats::Hold& hold) {
  const std::vector<formats::Step> steps{hold};
  const machines::Playable playable{{.for_each_step = formats::source_of(steps)}, game};
  std::string trace;
  const auto first = verify::write_trace(playable, [&](std::string_view text) { trace += text; });
  return verify::play_again(playable, first, Scratch().write("first.csv", trace));
}

const sim::Pads pressed{sim::Pad{1}};

TEST_CASE("a second play passes through a snapshot halfway, unless those are known to be short") {
  const auto play = [](Snapshots snapshots) {
    return play_twice(std::make_shared<CounterGame>(snapshots, nullptr), {10, pressed});
  };
  CHECK(play(Snapshots::whole).unrepeatable_cause.empty());
  CHECK(play(Snapshots::short_and_known).unrepeatable_cause.empty());
  const verify::Verdict verdict = play(Snapshots::short_and_unknown);
  CHECK_THAT(verdict.unrepeatable_cause, Catch::Contains("a snapshot does not hold"));
  CHECK(verdict.comparison.value().divergence.value().frame == 6);
}

TEST_CASE("a trace that would not read back is blamed on its replay") {
  const std::vector<formats::Step> steps{formats::Hold{1}};
  const machines::Playable playable{
      {.path = "a.replay", .for_each_step = formats::source_of(steps)},
      std::make_shared<CounterGame>(Snapshots::whole, nullptr)};
  CHECK_THROWS_WITH(verify::play_again(playable, {}, Scratch().write("a.csv", "count\n0,0\n")),
                    Catch::StartsWith("a.replay: its trace would not read back"));
}

TEST_CASE("a set-up's snapshot is held against power-on, whichever the first play began with") {
  const auto setup = std::make_shared<const machines::Setup>(
      machines::Setup{"menu.replay", {formats::Hold{3, pressed}}});
  const auto game = std::make_shared<CounterGame>(Snapshots::short_and_unknown, setup);
  for (const char* values : {"3 0", "0 3"}) {
    const verify::Verdict verdict = play_twice(game, {1});
    CHECK_THAT(verdict.unrepeatable_cause, Catch::Contains("a snapshot does not hold"));
    const auto mismatch = verdict.comparison.value().divergence.value().mismatches.at(0);
    CHECK(mismatch.before + ' ' + mismatch.now == values);
  }
}

}  // namespace
}  // namespace framelock::testing
