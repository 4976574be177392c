#include <array>
#include <nlohmann/json.hpp>

#include "tools/report/ci.h"
#include "tools/report/explain.h"

namespace framelock::report {
namespace {

using formats::columns;
using Json = nlohmann::ordered_json;

constexpr int json_version = 1;

Json value_of(std::size_t column, std::int64_t shown) {
  switch (columns[column].kind) {
    case sim::Field::Kind::count: return shown;
    case sim::Field::Kind::length: return static_cast<double>(shown) / sim::shown_per_pixel;
    default: return formats::format_cell(column, shown);
  }
}

Json difference_of(const harness::Verdict& verdict) {
  const harness::Comparison& comparison = *verdict.comparison;
  const harness::Divergence& divergence = *comparison.divergence;
  Json fields = Json::object();
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!divergence.columns[i]) continue;
    fields[std::string(columns[i].name)] = {{"golden", value_of(i, divergence.old_row[i])},
                                            {"now", value_of(i, divergence.new_row[i])}};
  }
  return {
      {"frame", divergence.frame},
      {"player", divergence.player},
      {"line", verdict.diverging_hold.line == 0 ? Json() : Json(verdict.diverging_hold.line)},
      {"fields", fields},
      {"golden_frames", comparison.old_frames},
      {"causes", comparison.causes},
      {"outcome_changed",
       comparison.knows_outcomes() ? Json(comparison.outcome_changed()) : Json()},
  };
}

Json entry_of(const harness::Verdict& verdict) {
  constexpr std::array results{"passed", "failed", "no_golden", "error"};
  Json expects = Json::array();
  for (const harness::FailedExpect& failure : verdict.playthrough.failed_expects) {
    expects.push_back({{"line", failure.expect.line},
                       {"frame", failure.frame},
                       {"condition", failure.expect.condition.text()},
                       {"actual", value_of(failure.expect.condition.column, failure.actual)}});
  }
  Json unchecked = Json::array();
  for (std::size_t i = formats::first_field_column; i < columns.size(); ++i) {
    if (verdict.comparison && !verdict.comparison->checked[i]) unchecked.push_back(columns[i].name);
  }
  return {
      {"path", verdict.path.string()},
      {"result", results[static_cast<std::size_t>(verdict.result())]},
      {"message", explain(verdict).headline},
      {"frames", verdict.playthrough.world.frame},
      {"difference", verdict.differs() ? difference_of(verdict) : Json()},
      {"failed_expects", expects},
      {"unchecked_columns", unchecked},
  };
}

}  // namespace

std::string to_json(std::span<const harness::Verdict> verdicts,
                    std::span<const std::filesystem::path> orphans) {
  const Tally tally = Tally::of(verdicts);
  Json report{{"version", json_version}, {"passed", tally.passed},   {"failed", tally.failed},
              {"errors", tally.errors},  {"replays", Json::array()}, {"orphans", Json::array()}};
  for (const harness::Verdict& verdict : verdicts) report["replays"].push_back(entry_of(verdict));
  for (const auto& orphan : orphans) report["orphans"].push_back(orphan.string());
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace framelock::report
