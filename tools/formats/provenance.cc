#include "tools/formats/provenance.h"

#include <fmt/format.h>

#include <charconv>

#include "sim/field_text.h"
#include "sim/hash.h"
#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/key.h"

namespace framelock::formats {
namespace {

bool is_digest(std::string_view text) { return text.starts_with("fnv1a:"); }

// Encodes as in a URL, so that no text can start another key, line or cell.
std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const unsigned char c : text) {
    const bool is_plain = std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-' || c == '+';
    encoded += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  return encoded;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    if (byte == '%' && at + 2 < text.size()) {
      std::from_chars(&text[at + 1], text.data() + at + 3, byte, 16);
      at += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

std::vector<std::pair<std::string, std::string>> parse_values(std::string_view text) {
  std::vector<std::pair<std::string, std::string>> values;
  while (!text.empty()) {
    const auto sides = split(take_word(text), '=');
    values.emplace_back(percent_decoded(sides.front()), percent_decoded(sides.back()));
  }
  return values;
}

}  // namespace

// The prefix keeps a spreadsheet or a reader from taking it for a number.
std::string format_digest(std::uint32_t digest) { return fmt::format("fnv1a:{:08x}", digest); }

std::string digest_of(std::string_view bytes) {
  return format_digest(
      sim::Hash{}
          .add_bytes({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()})
          .value());
}

std::string digest_of(const sim::Level& level) {
  const std::span cells{level.cells, static_cast<std::size_t>(level.width) * level.height};
  return format_digest(sim::Hash{}.add_word(level.width).add_bytes(cells).value());
}

std::string format_starts(const sim::Rules& rules, int player_count) {
  const auto pixels = [&](std::int32_t raw) {
    return sim::ValueText({.kind = sim::Field::Kind::length}, raw, rules.tuning.model().scale);
  };
  std::vector<std::string> starts;
  for (const sim::Point feet :
       std::span(rules.starts).first(static_cast<std::size_t>(player_count))) {
    starts.push_back(fmt::format("{} {}", pixels(feet.x).view(), pixels(feet.y).view()));
  }
  return fmt::format("{}", fmt::join(starts, " | "));
}

Provenance Provenance::of(const sim::Rules& rules, int player_count) {
  Provenance provenance{.model = std::string(rules.tuning.model().name),
                        .level = digest_of(rules.level),
                        .start = format_starts(rules, player_count)};
  if (!rules.objects.empty()) {
    provenance.level =
        format_digest(sim::level_digest({.level = rules.level, .objects = rules.objects}));
  }
  for (std::size_t i = 0; const sim::Key& key : rules.tuning.model().keys) {
    const std::int32_t raw = rules.tuning[i++];
    provenance.values.emplace_back(key.name, raw == sim::Key::unset
                                                 ? std::string(key.follows)
                                                 : TuningKey::of(key).format(raw));
  }
  return provenance;
}

void Provenance::read_line(std::string_view line) {
  const std::string keyword = lowered(take_word(line));
  const std::string lower = lowered(line);
  std::string_view rest = lower;
  const bool has_values = rest.find('=') != std::string_view::npos;
  if (keyword == "framelock" && take_word(rest) == "trace") {
    check_version("trace", rest, trace_version);
  } else if (keyword == "tuning" && has_values) {
    model = take_word(rest);
    values = parse_values(rest);
  } else if (keyword == "keys" && (has_values || rest.empty())) {
    model = own_game;
    values = parse_values(line);
  } else if (keyword == "start" &&
             rest.find_first_not_of("0123456789.-| ") == std::string_view::npos) {
    start = rest;
  } else if (keyword == "emulator" && take_word(rest) == "mgba") {
    emulator = trim(rest);
  } else if (is_digest(rest)) {
    if (keyword == "level") level = rest;
    if (keyword == "setup") setup = rest;
    if (keyword == "inputs") inputs = rest;
    if (keyword == "code") code = rest;
  }
}

std::string Provenance::lines() const {
  std::string text = fmt::format("# framelock trace {}\n# {}", trace_version,
                                 model == own_game ? "keys" : "tuning " + model);
  for (const auto& [key, value] : values) {
    text += fmt::format(" {}={}", percent_encoded(key), percent_encoded(value));
  }
  text += '\n';
  for (const auto& [keyword, value] : {std::pair("level", &level),
                                       {"start", &start},
                                       {"setup", &setup},
                                       {"inputs", &inputs},
                                       {"code", &code}}) {
    if (!value->empty()) text += fmt::format("# {} {}\n", keyword, *value);
  }
  if (!emulator.empty()) text += fmt::format("# emulator mGBA {}\n", emulator);
  return text;
}

}  // namespace framelock::formats
