#include "tools/formats/column.h"

#include <bit>
#include <cmath>

#include "third_party/catch2.h"
#include "tools/formats/cell.h"
#include "tools/formats/condition.h"
#include "tools/formats/trace_writer.h"

namespace framelock::testing {
namespace {

using formats::Column;
using formats::Value;

Column fraction(std::int64_t scale) { return {"x", Column::Kind::fraction, scale}; }

std::string float_text(float value) {
  return Column{"x", Column::Kind::float32}.text({std::bit_cast<std::uint32_t>(value)});
}

TEST_CASE("a fraction has 4 decimals, or as many more as its scale needs") {
  const auto [scale, raw, text] = GENERATE(table<std::int64_t, std::int64_t, std::string>({
      {256, 384, "1.5"},
      {256, 1, "0.0039"},
      {256, -8, "-0.0313"},
      {256, 0, "0"},
      {4096, 4095, "0.9998"},
      {65'536, 1, "0.00002"},
      {65'536, -65'535, "-0.99998"},
      {65'536, INT32_MIN, "-32768"},
      {1 << 24, 1, "0.00000006"},
      {3, 1'000'000'000, "333333333.3333"},
  }));
  CHECK(fraction(scale).text({raw}) == text);
}

TEST_CASE("every raw value of a fraction has a text of its own, which reads back") {
  const Column column = fraction(GENERATE(2, 60, 256, 10'000, 10'001, 65'536, 100'000'000));
  const std::int64_t around = GENERATE(0, 65'536, INT32_MAX);
  int wrong = 0;
  for (std::int64_t raw = around - 2000; raw < around + 2000; ++raw) {
    wrong += column.nearest_raw(column.text({raw})) != raw;
  }
  CHECK(wrong == 0);
}

TEST_CASE("a row holds each value's own text, whatever came before it") {
  const std::int64_t scale = GENERATE(2, 3, 256, 65'536, 10'000'000, 100'000'000);
  const formats::Columns columns(
      {fraction(scale),
       {"count"},
       {"mode", Column::Kind::choice, 1, {{0, "a"}, {1, std::string(100, 'b')}}}});
  formats::RowFormatter format(columns);
  int wrong = 0;
  for (std::int64_t edge = 1; edge < 10'000'000'000; edge *= 10) {
    for (const std::int64_t raw : {edge * scale - 1, edge * scale, edge - 1, edge, edge, -edge,
                                   1 - edge * scale, Value::unreadable}) {
      const std::vector<Value> row{{1}, {1}, {raw & 1023}, {raw}, {raw}, {raw & 3}};
      std::string line;
      for (std::size_t i = 0; i < row.size(); ++i) line += columns[i].text(row[i]) + ',';
      line.back() = '\n';
      wrong += format(row) != line;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("a float has the fewest digits that tell it from its neighbours") {
  CHECK(float_text(0.1F) == "0.1");
  CHECK(float_text(std::nextafter(0.1F, 1.0F)) == "0.10000001");
  CHECK(float_text(-100'000) == "-100000");
  CHECK(float_text(-0.0F) == "0");
  CHECK(float_text(1e-30F) == "1e-30");
  CHECK(float_text(-NAN) == "nan");
  CHECK(float_text(INFINITY) == "inf");
}

TEST_CASE("an enum shows its names, and else its number") {
  const Column mode{"mode", Column::Kind::choice, 1, {{0, "on"}, {5, "ON"}}};
  CHECK(mode.text({5}) == "ON");
  CHECK(mode.text({1}) == "1");
  CHECK(mode.text({Value::unreadable}) == "-");
  CHECK(mode.nearest_raw("ON") == 5);
  CHECK(mode.nearest_raw("On") == 0);
}

TEST_CASE("an enum's names are numbered as in C") {
  const std::string text =
      GENERATE("idle run fall=16 land", "idle,run,fall=16,land", "idle,\r\n\trun, fall=0x10, land,",
               "idle=0 run fall=0X10 land");
  CHECK(formats::parse_choices(text, "mode") ==
        std::vector<Column::Choice>{{0, "idle"}, {1, "run"}, {16, "fall"}, {17, "land"}});
}

TEST_CASE("an enum's value that is no number is not taken for a part of its name") {
  const std::string text = GENERATE("fall=1<<3", "fall =8", "fall= 8", "fall=idle", "fall=0x",
                                    "fall=0x100000000", "fall=4294967296");
  CHECK_THROWS_WITH(formats::parse_choices(text, "mode"), Catch::Contains("give a 32-bit number"));
}

TEST_CASE("cells compare as exact numbers, and else letter for letter") {
  const auto [a, b, is_same] = GENERATE(table<std::string, std::string, bool>({
      {"1.5", "1.50", true},
      {"-0.0003", "-3E-04", true},
      {"0", "-0.0", true},
      {"100", "1e2", true},
      {"true", "TRUE", true},
      {"9007199254740993", "9007199254740992", false},
      {"0.1", "0.10000000000000001", false},
      {"1", "-1", false},
      {"0", "-", false},
      {"0", "", false},
      {"idle", "Idle", false},
  }));
  CHECK(formats::same_cell(a, b) == is_same);
  CHECK(formats::same_cell(b, a) == is_same);
}

TEST_CASE("an unsigned 64-bit value is shown, read and compared without a sign") {
  Column seed{"seed"};
  seed.hold_bits(64, false);
  const formats::Columns columns({seed});
  const auto holds = [&](std::string_view text, Value value) {
    return formats::bind(formats::Condition::parse(text), columns, 1).at(0).holds(value);
  };
  const Value top_bit = seed.value_of(INT64_MIN);
  formats::RowFormatter row(columns);
  CHECK(row(std::vector<Value>{{1}, {1}, {0}, {-15}}) == "1,1,-,18446744073709551601\n");
  CHECK(row(std::vector<Value>{{1}, {1}, {0}, {Value::unreadable}}) == "1,1,-,-\n");
  CHECK(row(std::vector<Value>{{1}, {1}, {0}, top_bit}) == "1,1,-,9223372036854775808\n");
  CHECK(seed.nearest_raw("18446744073709551615") == -1);
  CHECK(seed.respelt("-15") == "18446744073709551601");
  CHECK_THROWS_WITH(seed.nearest_raw("18446744073709551616"), Catch::Contains("from 0 to"));
  CHECK(holds("seed > 5", {-15}));
  CHECK(holds("seed > 18446744073709551600", {-15}));
  CHECK_FALSE(holds("seed == 18446744073709551600", {-15}));
  CHECK(holds("seed <= 9223372036854775808", top_bit));
  CHECK_FALSE(holds("seed == -", top_bit));
  CHECK_FALSE(holds("seed == 9223372036854775808", {Value::unreadable}));
}

TEST_CASE("a comparison of fixed point goes by the shown number, at any size and scale") {
  const formats::Columns columns({fraction(GENERATE(3, 256, 1000, 65536, 100'000'000))});
  const Column& x = columns[formats::first_game_column];
  const std::int64_t middle = GENERATE(as<std::int64_t>(), INT32_MIN, -385, 0, 77, INT32_MAX);
  const std::string text = x.text({middle}) + GENERATE("", "1");
  const double wanted = x.parse_shown(text);
  for (std::int64_t raw = middle - 3; raw <= middle + 3; ++raw) {
    const auto holds = [&](const std::string& opening) {
      return formats::bind(formats::Condition::parse(opening + text), columns, 1)[0].holds({raw});
    };
    const double shown = x.number({raw}).value_or(NAN);
    CAPTURE(x.scale, raw, text);
    CHECK(holds("x < ") == (shown < wanted));
    CHECK(holds("x == ") == (shown == wanted));
    CHECK(holds("x > ") == (shown > wanted));
  }
}

TEST_CASE("a condition compares values as a trace shows them") {
  const formats::Columns columns({fraction(256), {"sand", Column::Kind::word}});
  const auto holds = [&](std::string_view text, Value value) {
    return formats::bind(formats::Condition::parse(text), columns, 1).at(0).holds(value);
  };
  CHECK(holds("x == 0.0039", {1}));
  CHECK(holds("x == 0.00390625", {1}));
  CHECK_FALSE(holds("x > 0.0039", {1}));

  CHECK(holds("x == -", {Value::unreadable}));
  CHECK_FALSE(holds("x != 0", {Value::unreadable}));
  CHECK_FALSE(holds("x < 0", {Value::unreadable}));

  const std::string number = "10.0";
  const std::string words = "This and that";
  CHECK(holds("sand == 10", {.word = &number}));
  CHECK(holds("sand > 9", {.word = &number}));
  CHECK(holds("sand == \"this and that\"", {.word = &words}));
  CHECK_FALSE(holds("sand > 9", {.word = &words}));
  CHECK(holds("sand != \"this or that\"", {.word = &words}));
  CHECK_THROWS_WITH(holds("sand != this or that", {.word = &words}),
                    Catch::Contains("has an 'or'"));
}

TEST_CASE("a column that is named like another player's is not tested in its place") {
  const formats::Columns columns({{"x"}, {"p2.x"}, {"p2.lives"}});
  const auto subject = [&](std::string_view text, int players, std::size_t seat) {
    const auto [found_seat, column] =
        bind_to_seat(formats::Condition::parse(text), columns, players, seat).at(0).subject();
    return std::to_string(found_seat + 1) + ' ' + columns[column].name;
  };
  CHECK(subject("p2.x > 0", 1, 0) == "1 p2.x");
  CHECK(subject("p2.lives > 0", 2, 1) == "2 p2.lives");
  CHECK_THROWS_WITH(subject("x > 0", 2, 1), Catch::Contains("both a column and player 2's 'x'"));
}

}  // namespace
}  // namespace framelock::testing
