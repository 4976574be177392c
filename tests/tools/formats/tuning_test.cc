#include "tools/formats/tuning.h"

#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/formats/tuning_file.h"

namespace framelock::testing {
namespace {

using Catch::Contains;
using Catch::StartsWith;

std::int32_t raw(const std::string& toml, const char* key) {
  const sim::Tuning tuning = formats::parse_tuning(toml, "a.toml");
  return tuning.effective(formats::find_key(tuning.model(), key));
}

TEST_CASE("decimals are floored to the key's precision") {
  CHECK(raw("model = 'friction'\ngravity = 0.05", "gravity") == 12);
  CHECK(raw("model = 'friction'\ngravity = 0.1", "gravity_held") == 25);
  CHECK(raw("model = 'momentum'\nrun_speed = 110", "run_speed") == 6600);
  CHECK(raw("model = 'momentum'\nrun_speed = 2.05", "run_speed") == 123);
}

TEST_CASE("a tuning as people save it is the clean tuning") {
  const std::string clean = "model = \"friction\"\njump_speed = 3\n";
  const std::string saved = GENERATE_COPY(
      replaced(clean, "\n", "\r\n"), "\xEF\xBB\xBF" + clean, replaced(clean, " ", "\t"),
      "Jump_Speed = 3.0  # higher\n\nMODEL = \"Friction\"", "version = 1\n" + clean);
  CHECK(raw(saved, "jump_speed") == 768);
}

TEST_CASE("a bad tuning names the line and the cause") {
  const auto [line, message] = GENERATE(table<std::string, std::string>({
      {"gravty = 1", "did you mean 'gravity'?"},
      {"run_speed = 1", "unknown friction key 'run_speed'"},
      {"gravity = 4.001", "from 0 to 4"},
      {"gravity_held = -0.001", "from 0 to 4"},
      {"gravity = 9223372036854775807", "from 0 to 4"},
      {"gravity = 0.003", "would become 0; give 0, or at least 0.00390625 (px/frame^2)"},
      {"gravity = nan", "from 0 to 4"},
      {"gravity = '0.1'", "must be a number"},
      {"gravity = 0,1", "key = number"},
      {"coyote_frames = 1.5", "whole number"},
      {"MODEL = 'runner'", "already set on line 1"},
      {"'#'" + replaced(std::string(30'000, 'a'), "a", ".a") + " = 1", "dots"},
      {"version = 2", "version 2"},
  }));
  CHECK_THROWS_WITH(raw("model = 'friction'\n" + line, "gravity"),
                    StartsWith("a.toml:2: ") && Contains(message));
}

TEST_CASE("a tuning must name a known model") {
  CHECK_THROWS_WITH(raw("gravity = 1", "gravity"), Contains("names its model"));
  CHECK_THROWS_WITH(raw("model = 'fiction'", "gravity"), Contains("did you mean 'friction'?"));
  CHECK_THROWS_WITH(formats::load_tuning("modren"), Contains("did you mean 'modern'?"));
}

TEST_CASE("an override changes only its own model") {
  const std::array overrides{formats::Override::parse("Friction.Gravity = 1")};
  CHECK(formats::load_tuning("friction", overrides).tuning[3] == 256);
  CHECK(formats::load_tuning("momentum", overrides).tuning ==
        formats::load_tuning("momentum").tuning);
  CHECK_THROWS_WITH(formats::Override::parse("gravity=1"), Contains("MODEL.KEY"));
  CHECK_THROWS_WITH(formats::Override::parse("friction.gravity=high"), Contains("NUMBER"));
  CHECK_THROWS_WITH(formats::Override::parse("platformer.gravity=0.3"),
                    Contains("would become 0; give 0, or at least 1 (px/s"));
}

TEST_CASE("every value of every key prints as text that reads back the same") {
  int wrong = 0;
  for (const sim::Model& model : sim::models()) {
    for (const sim::Key& key : model.keys) {
      for (std::int32_t value = key.min; value <= key.max; value += value < 5000 ? 1 : 97) {
        if (formats::TuningKey::of(key).to_raw(
                std::stod(formats::TuningKey::of(key).format(value))) != value)
          ++wrong;
      }
    }
  }
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace framelock::testing
