#include "tools/search/fuzz/fuzz.h"

#include <cstring>

#include "tests/tools/search/games.h"
#include "third_party/catch2.h"
#include "tools/search/fuzz/describe.h"

namespace framelock::search {
namespace {

using Catch::Contains;
using testing::playing;

constexpr std::string_view room = R"(
....................
...##....#...---....
....................
.........#......##..
..--.....#..........
.1.2.....#...^......
############..######
)";

using Mischief = std::function<void(sim::Player&)>;

class FaultyMachine final : public machines::Machine {
 public:
  FaultyMachine(std::unique_ptr<Machine> sound, const Mischief& mischief)
      : Machine(sound->columns()), sound_(std::move(sound)), mischief_(mischief) {}

  void step(const sim::Pads& pads) override {
    sound_->step(pads);
    machines::Bytes bytes;
    save(bytes);
    sim::World world;
    std::memcpy(static_cast<void*>(&world), bytes.data(), bytes.size());
    mischief_(world.players[0]);
    load({reinterpret_cast<const std::uint8_t*>(&world), bytes.size()});
  }

  formats::Value read(std::size_t seat, std::size_t column) const override {
    return sound_->read(seat, column);
  }
  void save(machines::Bytes& bytes) const override { sound_->save(bytes); }
  void load(std::span<const std::uint8_t> snapshot) override { sound_->load(snapshot); }
  machines::Pose pose(std::size_t seat) const override { return sound_->pose(seat); }

 private:
  std::unique_ptr<Machine> sound_;
  const Mischief& mischief_;
};

machines::Traits unproven(machines::Traits traits) {
  traits.snapshots = machines::Snapshots::unproven;
  return traits;
}

// The built-in physics, but for `mischief` after each frame.
class FaultyGame final : public machines::Game, public machines::KnownPhysics {
 public:
  FaultyGame(const machines::GamePointer& sound, Mischief mischief)
      : Game(unproven(sound->traits())), sound_(sound), mischief_(std::move(mischief)) {}

  std::unique_ptr<machines::Machine> switch_on(const formats::StepSource& inputs) const override {
    return std::make_unique<FaultyMachine>(sound_->switch_on(inputs), mischief_);
  }
  std::vector<formats::TuningKey> keys() const override { return {}; }
  machines::GamePointer with(formats::Overrides) const override { return nullptr; }
  std::optional<sim::Button> dash_button() const override { return {}; }
  bool has_wall_jump() const override { return false; }
  std::vector<machines::Prop> props() const override { return {}; }
  std::optional<std::string_view> check_move(const machines::Pose& from,
                                             const machines::Pose& to) const override {
    return sound_->as<machines::KnownPhysics>()->check_move(from, to);
  }

 private:
  machines::GamePointer sound_;
  Mischief mischief_;
};

std::string fault_with(const Mischief& mischief) {
  const auto game = std::make_shared<FaultyGame>(playing(room, "friction"), mischief);
  const auto finding = fuzz(game, {.frames = 100'000, .budget = {.jobs = 1}}).finding;
  return finding ? finding->violation.what : "none";
}

TEST_CASE("the real core breaks no invariant") {
  const auto game =
      playing(room,
              GENERATE("friction", "momentum", "modern", "runner", "friction corner_correction=8",
                       "runner corner_correction=3 run_speed=8 rise_speed=8 fall_speed=8",
                       "modern run_speed=4000 acceleration=90000 jump_speed=3000 gravity=90000"),
              2);
  const FuzzResult result = fuzz(game, {.frames = 60'000});
  if (result.finding) FAIL(describe(*result.finding, 2));
  CHECK(result.frames == 60'000);
}

TEST_CASE("a faulty core is caught") {
  constexpr std::int32_t px = 256;
  // The wall is from x = 72 to 80, and a body that touches it has its feet at 68.
  CHECK_THAT(fault_with([](sim::Player& player) {
               if (player.x == 68 * px) ++player.x;
             }),
             Contains("inside a solid"));
  CHECK_THAT(fault_with([](sim::Player& player) {
               if (player.x == 68 * px && player.y == 48 * px) player.x = 84 * px;
             }),
             Contains("passed through"));
  // The top of the one-way ledge on the left.
  CHECK_THAT(fault_with([](sim::Player& player) {
               if (player.on_ground && player.y == 32 * px && player.x < 40 * px) ++player.y;
             }),
             Contains("passed through"));
  CHECK_THAT(fault_with([calls = 0](sim::Player& player) mutable {
               if (++calls % 1000 == 0) ++player.anim_clock;
             }),
             Contains("a restored copy differed at byte"));
}

TEST_CASE("a failure shrinks to the inputs that matter, for any number of threads") {
  const auto game = playing(".1.\n###\n", "friction");
  // From y = 8, a jump rises 1.95, 1.91, 1.86, 1.81 and 1.77 px.
  const auto finding = fuzz(game, {.seed = GENERATE(1U, 2U),
                                   .nevers = {formats::Condition::parse("y < 0")},
                                   .budget = {.jobs = GENERATE(1, 4)}})
                           .finding;
  REQUIRE(finding);
  REQUIRE(finding->inputs.size() == 1);
  CHECK(finding->inputs[0].frames == 5);
  CHECK(finding->inputs[0].pads[0] == sim::Pad{}.with(sim::Button::a));
}

TEST_CASE("random play gets past many hazards in a row") {
  std::string top = ".1";
  for (int i = 0; i < 12; ++i) top += ".......^^";
  const auto game = playing(top + "....G\n" + std::string(top.size() + 5, '#'), "momentum");
  CHECK(
      fuzz(game, {.frames = 1'000'000, .nevers = {formats::Condition::parse("x > 900")}}).finding);
}

}  // namespace
}  // namespace framelock::search
