#include "tools/verify/report/retune.h"

#include <algorithm>
#include <array>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/search/feel/flat_floor.h"

namespace framelock::report {
using formats::Provenance;
using search::FeelRow;
namespace {

std::string value_in(const Provenance& source, const std::string& key) {
  const auto found =
      std::ranges::find_if(source.values, [&](const auto& each) { return each.first == key; });
  return found == source.values.end() ? "-" : printable(found->second);
}

std::string unit_of(const std::string& model_name, const std::string& key_name) {
  for (const sim::Model& model : sim::all_models()) {
    const auto key = std::ranges::find(model.keys, key_name, &sim::Key::name);
    if (model.name == model_name && key != model.keys.end()) return std::string(key->unit.name);
  }
  return "";
}

}  // namespace

std::optional<Retune> Retune::between(const Provenance& golden,
                                      const machines::Playable& playable) {
  if (golden.model.empty()) return std::nullopt;
  const formats::Scenario& scenario = playable.replay.scenario;
  const Provenance today = playable.game->provenance();
  // Replays in two folders reach one file by two paths.
  Retune retune{{golden.model, golden.values},
                {today.model, today.values},
                scenario.key_file().lexically_normal()};
  if (retune.file.empty() && scenario.pack) retune.tuning = scenario.pack->tuning_name();
  return retune.edited_keys().empty() ? std::nullopt : std::optional(std::move(retune));
}

std::string Retune::source() const {
  return file.empty() ? printable(tuning.empty() ? now.model : tuning) : printable_path(file);
}

std::vector<FeelRow> Retune::edited_keys() const {
  std::vector<FeelRow> rows;
  const bool is_new_model = before.model != now.model;
  if (is_new_model) rows.push_back({"model", {printable(before.model), now.model}, "", true});
  for (const auto& [key, value] : now.values) {
    const FeelRow row{
        printable(key), {value_in(before, key), value_in(now, key)}, unit_of(now.model, key), true};
    // A key that the golden does not know was added since, and not edited.
    if (row.values[0] != row.values[1] && (is_new_model || row.values[0] != "-"))
      rows.push_back(row);
  }
  return rows;
}

std::vector<FeelRow> Retune::measures() const {
  const auto game_file = now.model == formats::own_game ? file : std::filesystem::path();
  try {
    return search::measure_rows(
        std::array{search::MeasuredGame(search::on_flat_floor(before, game_file)),
                   search::MeasuredGame(search::on_flat_floor(now, game_file))});
  } catch (const InputError&) {
    return {};
  } catch (const machines::Fault&) {
    return {};
  }
}

}  // namespace framelock::report
