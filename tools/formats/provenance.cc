#include "tools/formats/provenance.h"

#include <fmt/format.h>

#include "sim/hash.h"
#include "tools/formats/column.h"
#include "tools/formats/error.h"
#include "tools/formats/key.h"
#include "tools/formats/text.h"

namespace framelock::formats {
namespace {

// The prefix keeps a spreadsheet or a reader from taking it for a number.
std::string format_digest(std::uint32_t digest) { return fmt::format("fnv1a:{:08x}", digest); }

bool is_digest(std::string_view text) { return text.starts_with("fnv1a:"); }

}  // namespace

std::string format_starts(const sim::Rules& rules, int player_count) {
  constexpr std::size_t x = column_named("x");
  const auto pixels = [&](std::int32_t raw) {
    return format_cell(x, sim::shown_value(columns[x], raw, rules.tuning.model().scale));
  };
  std::vector<std::string> starts;
  for (const sim::Point feet :
       std::span(rules.starts).first(static_cast<std::size_t>(player_count))) {
    starts.push_back(fmt::format("{} {}", pixels(feet.x), pixels(feet.y)));
  }
  return fmt::format("{}", fmt::join(starts, " | "));
}

Provenance Provenance::of(const sim::Rules& rules, int player_count, std::uint32_t inputs_digest) {
  const sim::Level& tiles = rules.level;
  const std::span cells{tiles.cells, static_cast<std::size_t>(tiles.width) * tiles.height};
  Provenance provenance{
      .model = std::string(rules.tuning.model().name),
      .level = format_digest(sim::Hash{}.add_word(tiles.width).add_bytes(cells).value()),
      .start = format_starts(rules, player_count),
      .inputs = format_digest(inputs_digest),
  };
  for (std::size_t i = 0; const sim::Key& key : rules.tuning.model().keys) {
    const std::int32_t raw = rules.tuning[i++];
    provenance.values.emplace_back(
        key.name, raw == sim::Key::unset ? std::string(key.follows) : format_value(key, raw));
  }
  return provenance;
}

void Provenance::read_line(std::string_view line) {
  const std::string lower = lowered(line);
  std::string_view rest = lower;
  const std::string_view keyword = take_word(rest);
  if (keyword == "framelock" && take_word(rest) == "trace") {
    check_version("trace", rest, trace_version);
  } else if (keyword == "tuning" && rest.find('=') != std::string_view::npos) {
    model = take_word(rest);
    values.clear();
    while (!rest.empty()) {
      const auto sides = split(take_word(rest), '=');
      values.emplace_back(sides.front(), sides.back());
    }
  } else if (keyword == "level" && is_digest(rest)) {
    level = rest;
  } else if (keyword == "start" &&
             rest.find_first_not_of("0123456789.-| ") == std::string_view::npos) {
    start = rest;
  } else if (keyword == "inputs" && is_digest(rest)) {
    inputs = rest;
  }
}

std::string Provenance::lines() const {
  std::string tuning = model;
  for (const auto& [key, value] : values) tuning += fmt::format(" {}={}", key, value);
  return fmt::format("# framelock trace {}\n# tuning {}\n# level {}\n# start {}\n# inputs {}\n",
                     trace_version, tuning, level, start, inputs);
}

}  // namespace framelock::formats
