#include "tests/support/scene.h"
#include "third_party/catch2.h"
#include "tools/base/error.h"
#include "tools/formats/tuning_file.h"
#include "tools/search/feel/describe.h"
#include "tools/search/feel/flat_floor.h"

namespace framelock::search {
namespace {

using enum Measure::Index;

sim::Tuning tuning_of(std::string_view text) {
  return testing::game_of(".1.\n###\n", text).rules().tuning;
}

machines::GamePointer on_floor(std::string_view text) {
  machines::Loader loader;
  return on_flat_floor(tuning_of(text), loader);
}

Feel feel_of(std::string_view text) { return measure_feel(on_floor(text)); }

bool is_near(std::optional<double> value, double wanted, double margin = 0.005) {
  return value == Approx(wanted).margin(margin);
}

std::vector<std::string_view> changed_keys(const sim::Tuning& from, const sim::Tuning& to) {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < from.model().keys.size(); ++i) {
    if (from[i] != to[i]) names.push_back(from.model().keys[i].name);
  }
  return names;
}

TEST_CASE("the built-in tunings measure as the original programs do") {
  const Feel friction = feel_of("friction");
  CHECK(is_near(friction[jump_height], 41.67));
  CHECK(friction[tap_height] == friction[jump_height]);
  CHECK(friction[apex_frame] == 42);
  CHECK(is_near(friction[top_speed], 1.816, 0.0005));

  const Feel momentum = feel_of("momentum");
  CHECK(is_near(momentum[jump_height], 50.17));
  CHECK(is_near(momentum[tap_height], 10.06));
  CHECK(momentum[apex_frame] == 21);
  CHECK(is_near(momentum[top_speed], 1.833, 0.0005));

  CHECK(feel_of("runner")[jump_height] == 9);
}

TEST_CASE("running and landing agree with arithmetic") {
  const Feel feel = feel_of("momentum");
  // 110 px/s at 15 px/s a frame; then 95 + 80 + ... + 5 px/s, each for 1/60 s.
  CHECK(feel[frames_to_top_speed] == 8);
  CHECK(is_near(feel[stop_distance], 350.0 / 60));
  // The first n at which 290 n < 800 / 60 * n (n + 1) / 2.
  CHECK(feel[landing_frame] == 43);
  CHECK(is_near(feel[jump_distance], 43 * 110.0 / 60));
}

TEST_CASE("what never happens has no measure") {
  CHECK(!feel_of("runner")[stop_distance]);
  CHECK(!feel_of("friction gravity=0")[jump_height]);
  CHECK(!feel_of("friction gravity=0 jump_speed=64")[landing_frame]);
  CHECK(!feel_of("friction friction=1")[top_speed]);
  CHECK(feel_of("friction jump_speed=0")[jump_height] == 0);
  CHECK(!feel_of("friction jump_speed=0")[apex_frame]);
}

TEST_CASE("a fit meets its wants with the keys that a designer would turn", "[long]") {
  const std::string_view model = GENERATE("friction", "momentum");
  const MeasuredGame start(on_floor(model));
  const std::array<Want, 2> wants{{{jump_height, 48}, {apex_frame, 24}}};
  const auto changes = fit(start.game, wants);
  const MeasuredGame fitted(start.game->with(changes));
  CHECK(is_near(fitted.feel[jump_height], 48, 0.1));
  CHECK(fitted.feel[apex_frame] == 24);
  const sim::Tuning tuning = with_overrides(tuning_of(model), changes);
  CHECK_THAT(changed_keys(tuning_of(model), tuning),
             Catch::UnorderedEquals<std::string_view>({"gravity", "jump_speed"}));
  const std::string toml =
      fit_comments(start, fitted, changes, wants) + formats::format_tuning(tuning);
  CHECK(formats::parse_tuning(toml, "fitted.toml") == tuning);
  CHECK(fit_warnings(fitted.feel, wants).empty());
}

TEST_CASE("a fit changes nothing that is already as wanted, and owns up to what it missed") {
  const machines::GamePointer runner = on_floor("runner");
  CHECK(fit(runner, std::array{Want{jump_height, 9}}).empty());
  // A runner's speed is at most 8.
  const std::array too_fast{Want{top_speed, 20}};
  CHECK(fit_warnings(measure_feel(runner->with(fit(runner, too_fast))), too_fast) ==
        std::vector<std::string>{"the nearest tuning found has top_speed 8.000, not 20"});
}

TEST_CASE("a malformed want is refused") {
  using Texts = std::vector<std::string>;
  CHECK_THROWS_WITH(parse_wants(Texts{"jump_hieght=4"}), Catch::Contains("jump_height"));
  CHECK_THROWS_WITH(parse_wants(Texts{"top_speed=1", "TOP_SPEED=2"}), Catch::Contains("twice"));
  CHECK_THROWS_AS(parse_wants(Texts{GENERATE("top_speed", "top_speed=-1", "top_speed=nan")}),
                  InputError);
}

}  // namespace
}  // namespace framelock::search
