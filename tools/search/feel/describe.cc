#include "tools/search/feel/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "tools/base/text.h"

namespace framelock::search {
namespace {

using Json = nlohmann::ordered_json;

constexpr int feel_json_version = 1;

std::string format_measure(const Feel& feel, std::size_t index) {
  const std::optional<double> value = feel[index];
  return value ? fmt::format("{:.{}f}", *value, measures[index].decimals) : "never";
}

bool all_alike(const std::vector<std::string>& values) {
  return std::ranges::count(values, values.front()) == std::ssize(values);
}

// Games may share a key's name and not its unit.
FeelRow key_row(const std::string& name,
                std::span<const std::vector<formats::TuningKey>> keys_of_each) {
  FeelRow row{printable(name)};
  std::vector<std::string_view> units;
  for (const auto& keys : keys_of_each) {
    const auto key = std::ranges::find(keys, name, &formats::TuningKey::name);
    row.values.push_back(key == keys.end() ? "-" : printable(key->value));
    if (key != keys.end() && std::ranges::count(units, key->unit) == 0)
      units.emplace_back(key->unit);
  }
  row.unit = fmt::format("{}", fmt::join(units, " | "));
  row.differs = !all_alike(row.values);
  return row;
}

std::vector<FeelRow> key_rows(std::span<const MeasuredGame> games) {
  std::vector<std::vector<formats::TuningKey>> keys_of_each;
  for (const MeasuredGame& each : games) keys_of_each.push_back(each.game->keys());
  std::vector<FeelRow> rows;
  for (const auto& keys : keys_of_each) {
    for (const formats::TuningKey& key : keys) {
      if (std::ranges::count(rows, printable(key.name), &FeelRow::name) > 0) continue;
      rows.push_back(key_row(key.name, keys_of_each));
    }
  }
  return rows;
}

Json json_number(double value) {
  return value == std::floor(value) && std::abs(value) < 1e15 ? Json(std::llround(value))
                                                              : Json(value);
}

Json json_of(const MeasuredGame& measured) {
  Json json{{"version", feel_json_version},
            {"name", printable(measured.name)},
            {"model", measured.game->traits().owner},
            {"keys", Json::object()}};
  for (const FeelRow& row : key_rows({&measured, 1})) {
    const auto number = parse_number(row.values[0]);
    json["keys"][row.name] = number ? json_number(*number) : Json(row.values[0]);
  }
  for (std::size_t i = 0; i < measures.size(); ++i) {
    if (!measures_of(*measured.game)[i]) continue;
    const std::optional<double> value = measured.feel[i];
    json[std::string(measures[i].name)] =
        value ? json_number(std::round(*value * 1e4) / 1e4) : Json();
  }
  return json;
}

}  // namespace

std::vector<FeelRow> measure_rows(std::span<const MeasuredGame> games) {
  std::vector<FeelRow> rows;
  for (std::size_t i = 0; i < measures.size(); ++i) {
    FeelRow row{.name = std::string(measures[i].name)};
    std::vector<std::string_view> units;
    const auto has_move = [i](const MeasuredGame& measured) -> bool {
      return measures_of(*measured.game)[i];
    };
    if (std::ranges::none_of(games, has_move)) continue;
    for (const MeasuredGame& measured : games) {
      row.values.push_back(has_move(measured) ? format_measure(measured.feel, i) : "-");
      if (units.empty() || units[0] != measured.units[i]) units.emplace_back(measured.units[i]);
    }
    row.unit = fmt::format("{}", fmt::join(units, " | "));
    row.differs = !all_alike(row.values);
    rows.push_back(row);
  }
  return rows;
}

std::string feel_table(std::span<const MeasuredGame> games) {
  FeelRow names;
  FeelRow models{"model"};
  std::size_t width = 10;
  for (const MeasuredGame& each : games) {
    names.values.push_back(printable(each.path.empty() ? each.name : each.path));
    models.values.emplace_back(each.game->traits().owner);
    width = std::max(width, names.values.back().size());
  }
  const auto lines = [&](const std::vector<FeelRow>& rows) {
    std::string text;
    for (const FeelRow& row : rows) {
      std::string line = fmt::format("{:<20}", row.name);
      for (const std::string& value : row.values) line += fmt::format("  {:>{}}", value, width);
      if (games.size() > 1) line += row.differs ? "  *" : "   ";
      text += fmt::format("{}\n", trim_end(line + "  " + row.unit));
    }
    return text;
  };
  return lines({names, models}) + lines(key_rows(games)) + '\n' + lines(measure_rows(games));
}

std::string feel_json(std::span<const MeasuredGame> games) {
  Json json = json_of(games[0]);
  if (games.size() > 1) json["other"] = json_of(games[1]);
  return json.dump(2) + '\n';
}

std::string fit_comments(const MeasuredGame& start, const MeasuredGame& fitted,
                         formats::Overrides changes, std::span<const Want> wants) {
  std::string text = "# Fitted by framelock feel. It achieves:\n";
  const auto name_of = [](const Want& want) { return measures[want.measure].name; };
  for (const FeelRow& row : measure_rows(std::array{start, fitted})) {
    text += fmt::format("#   {:<20} {:>8} {}", row.name, row.values[1], row.unit);
    if (const auto want = std::ranges::find(wants, row.name, name_of); want != wants.end()) {
      text += fmt::format(", wanted {}", want->value);
    }
    text += row.differs ? fmt::format(", was {}\n", row.values[0]) : "\n";
  }
  const std::vector<formats::TuningKey> before = start.game->keys();
  for (const auto& [target, value] : changes) {
    text += printable(fmt::format("# {} changed from {} to {}", target.name,
                                  before[find_key(before, target.name)].value, value)) +
            '\n';
  }
  return text;
}

std::string keys_toml(formats::Overrides changes) {
  std::string text = "[keys]\n";
  for (const auto& [target, value] : changes) {
    const bool is_bare = std::ranges::all_of(
        target.name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
    text += fmt::format("{} = {}\n", is_bare ? target.name : Json(printable(target.name)).dump(),
                        value);
  }
  return text;
}

std::vector<std::string> fit_warnings(const Feel& feel, std::span<const Want> wants) {
  constexpr double noticeable_miss = 0.02;
  std::vector<std::string> warnings;
  for (const Want& want : wants) {
    if (want.miss(feel) <= noticeable_miss) continue;
    warnings.push_back(fmt::format("the nearest tuning found has {} {}, not {}",
                                   measures[want.measure].name, format_measure(feel, want.measure),
                                   want.value));
  }
  return warnings;
}

}  // namespace framelock::search
