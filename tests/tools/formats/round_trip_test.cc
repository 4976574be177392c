// Catch2 must come first.
#include "third_party/catch2.h"

#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include <sstream>

#include "tests/support/scene.h"
#include "tools/formats/replay_text.h"
#include "tools/formats/trace_reader.h"
#include "tools/formats/trace_writer.h"
#include "tools/formats/tuning_file.h"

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
    const formats::OwnedPack game =
        game_of(".1.\n###\n", *rc::gen::element("friction", "momentum", "runner"));
    auto source = formats::Provenance::of(game.rules(), any_from(1, 4));
    source.inputs = formats::format_digest(*rc::gen::arbitrary<std::uint32_t>());
    using Kind = formats::Column::Kind;
    const formats::Columns columns({{"x", Kind::fraction, game.model().scale},
                                    {"fine", Kind::fraction, any_from(2, 100'000'000)},
                                    {"deaths"},
                                    {"anim", Kind::choice, 1, {{0, "idle"}, {1, "=walk,"}}}});
    std::vector<std::vector<formats::Value>> rows;
    std::string text = formats::format_trace_head(source, columns);
    for (formats::RowFormatter format(columns); rows.size() < 3; text += format(rows.back())) {
      rows.push_back({{std::ssize(rows)},
                      {1},
                      {any_from(0, 1023)},
                      {*rc::gen::arbitrary<std::int32_t>()},
                      {any_from(-4000, 4000)},
                      {*rc::gen::arbitrary<std::uint16_t>()},
                      {any_from(0, 2)}});
    }
    std::istringstream stream(text);
    formats::TraceReader trace(stream, "a.csv", formats::TraceReader::Source::golden);
    RC_ASSERT((trace.provenance() == source && trace.names() == columns.traced_names()));
    for (const auto& row : rows) {
      for (std::size_t i = 0; const std::string_view cell : *trace.next()) {
        RC_ASSERT(columns[i].nearest_raw(cell) == row[i].raw);
        ++i;
      }
    }
  });
}

}  // namespace
}  // namespace framelock::testing
