#include <catch2/catch.hpp>
// Catch2 must come first.
#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include <sstream>

#include "tests/support/scene.h"
#include "tools/formats/replay_text.h"
#include "tools/formats/trace_reader.h"

namespace framelock::testing {
namespace {

template <class Integer>
Integer any_from(Integer low, Integer high) {
  return *rc::gen::resize(100, rc::gen::inRange<Integer>(low, high + 1));
}

TEST_CASE("what is written reads back the same") {
  rc::prop("a level", [] {
    const auto width = any_from<std::size_t>(1, 40);
    std::string text;
    for (int row = any_from(1, 20); row > 0; --row) {
      text +=
          *rc::gen::container<std::string>(width, rc::gen::elementOf(std::string(".#-^G="))) + '\n';
    }
    text[any_from<std::size_t>(0, width - 1)] = any_from('1', '4');
    std::istringstream stream(text);
    const formats::LevelFile level = formats::parse_level(stream, "a.level");
    RC_ASSERT(formats::format_level(level.view(), level.starts) == text);
  });

  rc::prop("a tuning", [] {
    auto tuning = sim::Tuning::defaults(any_from<std::uint32_t>(0, sim::models().size() - 1));
    for (std::size_t i = 0; const sim::Key& key : tuning.model().keys) {
      tuning.values[i++] = *rc::gen::arbitrary<bool>() ? key.initial : any_from(key.min, key.max);
    }
    RC_ASSERT(formats::parse_tuning(formats::format_tuning(tuning), "a.toml").values ==
              tuning.values);
  });

  rc::prop("an input line", [] {
    const int players = any_from(1, 4);
    formats::Hold hold{any_from<std::uint32_t>(1, formats::max_replay_frames)};
    for (int seat = 0; seat < players; ++seat)
      hold.pads[seat].bits = any_from<std::uint16_t>(0, 1023);
    std::istringstream text("level a\ntuning b\nplayers " + std::to_string(players) + '\n' +
                            format_hold(hold, players));
    formats::Hold read;
    formats::parse_replay(text, "a.replay",
                          [&](const formats::Step& step) { read = std::get<formats::Hold>(step); });
    RC_ASSERT((read.frames == hold.frames && read.pads == hold.pads));
  });

  rc::prop("a trace", [] {
    Scene scene(game_of(".1.\n###\n", *rc::gen::element("friction", "momentum", "runner")));
    scene.player() = {.x = *rc::gen::arbitrary<std::int32_t>(),
                      .vy = any_from(-4000, 4000),
                      .buttons = {any_from<std::uint16_t>(0, 1023)},
                      .deaths = *rc::gen::arbitrary<std::uint16_t>(),
                      .anim = static_cast<sim::Anim>(any_from(0, 3))};
    const auto source = formats::Provenance::of(scene.game.rules(), any_from(1, 4),
                                                *rc::gen::arbitrary<std::uint32_t>());
    const formats::Row row = formats::row_of(scene.world, 0, scene.game.model().scale);
    std::istringstream text(
        formats::format_trace_head(source).append(formats::RowFormatter()(row)));
    formats::TraceReader trace(text, "a.csv");
    formats::Row read{};
    RC_ASSERT((trace.next(read) && read == row && trace.provenance() == source));
  });
}

}  // namespace
}  // namespace framelock::testing
