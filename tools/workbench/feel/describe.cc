#include "tools/workbench/feel/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "tools/formats/text.h"

namespace framelock::workbench {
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

// Models may share a key's name and not its unit.
FeelRow key_row(std::string_view name, std::span<const sim::Tuning> tunings) {
  FeelRow row{name};
  std::vector<std::string_view> units;
  for (const sim::Tuning& tuning : tunings) {
    const auto keys = tuning.model().keys;
    const auto key = std::ranges::find(keys, name, &sim::Key::name);
    if (key == keys.end()) {
      row.values.emplace_back("-");
      continue;
    }
    row.values.push_back(formats::format_value(*key, tuning.effective(key - keys.begin())));
    if (std::ranges::count(units, key->unit.name) == 0) units.push_back(key->unit.name);
  }
  row.unit = fmt::format("{}", fmt::join(units, " | "));
  row.differs = !all_alike(row.values);
  return row;
}

Json json_number(double value) {
  return value == std::floor(value) ? Json(std::llround(value)) : Json(value);
}

Json json_of(const formats::NamedTuning& named) {
  const sim::Tuning& tuning = named.tuning;
  Json json{{"version", feel_json_version},
            {"name", formats::printable(named.name)},
            {"model", tuning.model().name}};
  for (const FeelRow& row : key_rows({&tuning, 1})) {
    json["keys"][std::string(row.name)] = Json::parse(row.values[0]);
  }
  for (std::size_t i = 0; const auto value : measure_feel(tuning)) {
    json[std::string(measures[i++].name)] =
        value ? json_number(std::round(*value * 1e4) / 1e4) : Json();
  }
  return json;
}

}  // namespace

std::vector<FeelRow> key_rows(std::span<const sim::Tuning> tunings) {
  std::vector<FeelRow> rows;
  for (const sim::Tuning& tuning : tunings) {
    for (const sim::Key& key : tuning.model().keys) {
      if (std::ranges::count(rows, key.name, &FeelRow::name) > 0) continue;
      rows.push_back(key_row(key.name, tunings));
    }
  }
  return rows;
}

std::vector<FeelRow> measure_rows(std::span<const sim::Tuning> tunings) {
  std::vector<Feel> feels;
  for (const sim::Tuning& tuning : tunings) feels.push_back(measure_feel(tuning));
  std::vector<FeelRow> rows;
  for (std::size_t i = 0; i < measures.size(); ++i) {
    FeelRow row{.name = measures[i].name, .unit = std::string(measures[i].unit)};
    for (const Feel& feel : feels) row.values.push_back(format_measure(feel, i));
    row.differs = !all_alike(row.values);
    rows.push_back(row);
  }
  return rows;
}

std::string feel_table(std::span<const formats::NamedTuning> tunings) {
  std::vector<sim::Tuning> plain;
  FeelRow names;
  FeelRow models{"model"};
  std::size_t width = 10;
  for (const formats::NamedTuning& each : tunings) {
    plain.push_back(each.tuning);
    names.values.push_back(formats::printable(each.path.empty() ? each.name : each.path.string()));
    models.values.emplace_back(each.tuning.model().name);
    width = std::max(width, names.values.back().size());
  }
  const auto lines = [&](const std::vector<FeelRow>& rows) {
    std::string text;
    for (const FeelRow& row : rows) {
      std::string line = fmt::format("{:<20}", row.name);
      for (const std::string& value : row.values) line += fmt::format("  {:>{}}", value, width);
      if (tunings.size() > 1) line += row.differs ? "  *" : "   ";
      text += fmt::format("{}\n", formats::trim_end(line + "  " + row.unit));
    }
    return text;
  };
  return lines({names, models}) + lines(key_rows(plain)) + '\n' + lines(measure_rows(plain));
}

std::string feel_json(std::span<const formats::NamedTuning> tunings) {
  Json json = json_of(tunings[0]);
  if (tunings.size() > 1) json["other"] = json_of(tunings[1]);
  return json.dump(2) + '\n';
}

std::string fit_toml(const sim::Tuning& start, const sim::Tuning& fitted,
                     std::span<const Want> wants) {
  const std::array both{start, fitted};
  std::string text = "# Fitted by framelock feel. It achieves:\n";
  for (std::size_t i = 0; const FeelRow& row : measure_rows(both)) {
    text += fmt::format("#   {:<20} {:>8} {}", row.name, row.values[1], row.unit);
    if (const auto want = std::ranges::find(wants, i++, &Want::measure); want != wants.end()) {
      text += fmt::format(", wanted {}", want->value);
    }
    text += row.differs ? fmt::format(", was {}\n", row.values[0]) : "\n";
  }
  for (std::size_t i = 0; const FeelRow& row : key_rows(both)) {
    if (start[i] != fitted[i]) {
      text += fmt::format("# {} changed from {} to {}\n", row.name, row.values[0], row.values[1]);
    }
    ++i;
  }
  return text + formats::format_tuning(fitted);
}

std::vector<std::string> fit_warnings(const sim::Tuning& fitted, std::span<const Want> wants) {
  constexpr double noticeable_miss = 0.02;
  const Feel feel = measure_feel(fitted);
  std::vector<std::string> warnings;
  for (const Want& want : wants) {
    if (want.miss(feel) <= noticeable_miss) continue;
    warnings.push_back(fmt::format("the nearest tuning found has {} {}, not {}",
                                   measures[want.measure].name, format_measure(feel, want.measure),
                                   want.value));
  }
  return warnings;
}

}  // namespace framelock::workbench
