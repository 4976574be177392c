#include <array>
#include <nlohmann/json.hpp>

#include "tools/base/text.h"
#include "tools/formats/cell.h"
#include "tools/verify/report/ci.h"
#include "tools/verify/report/explain.h"

namespace framelock::report {
namespace {

using Json = nlohmann::ordered_json;

constexpr int json_version = 1;

// A number only if it stays exact.
Json value_of(const std::string& cell) {
  const auto whole = parse_integer(cell);
  const Json number = whole ? Json(*whole) : Json(parse_number(cell).value_or(0));
  return formats::same_cell(number.dump(), cell) ? number : Json(cell);
}

Json difference_of(const verify::Verdict& verdict) {
  const verify::Comparison& comparison = *verdict.comparison;
  const verify::Divergence& divergence = *comparison.divergence;
  Json fields = Json::object();
  for (const auto& [column, before, now] : divergence.mismatches) {
    fields[column] = {{"golden", value_of(before)}, {"now", value_of(now)}};
  }
  return {
      {"frame", divergence.frame},
      {"player", divergence.player},
      {"line", verdict.diverging_hold.line == 0 ? Json() : Json(verdict.diverging_hold.line)},
      {"fields", fields},
      {"golden_frames", comparison.old_frames},
      {"causes", comparison.causes},
      {"outcome_changed", comparison.knows_outcomes ? Json(comparison.outcome_changed()) : Json()},
  };
}

Json claims_of(const verify::Verdict& verdict) {
  Json claims = Json::array();
  for (const verify::ClaimResult& claim_result : verdict.claim_results) {
    claims.push_back({{"line", claim_result.line},
                      {"claim", claim_result.claim},
                      {"holds", claim_result.holds},
                      {"message", claim_result.finding},
                      {"frames_searched", claim_result.frames_searched},
                      {"inputs", claim_result.inputs}});
  }
  return claims;
}

Json entry_of(const verify::Verdict& verdict) {
  constexpr std::array results{"passed", "failed", "no_golden", "error", "skipped"};
  Json expects = Json::array();
  for (const verify::FailedExpect& failure : verdict.playthrough.failed_expects) {
    expects.push_back({{"line", failure.line},
                       {"frame", failure.frame},
                       {"condition", failure.condition},
                       {"actual", value_of(failure.actual)}});
  }

  return {
      {"path", verdict.path.string()},
      {"result", results[static_cast<std::size_t>(verdict.result())]},
      {"message", explain(verdict).headline},
      {"frames", verdict.playthrough.frames},
      {"difference", verdict.differs() ? difference_of(verdict) : Json()},
      {"failed_expects", expects},
      {"unchecked_columns",
       verdict.comparison ? Json(verdict.comparison->unchecked) : Json::array()},
      {"warnings", verdict.playthrough.warnings},
      {"claims", claims_of(verdict)},
  };
}

}  // namespace

std::string to_json(std::span<const verify::Verdict> verdicts) {
  const Tally tally = Tally::of(verdicts);
  Json report{{"version", json_version}, {"passed", tally.passed},   {"failed", tally.failed},
              {"errors", tally.errors},  {"replays", Json::array()}, {"orphans", Json::array()}};
  for (const verify::Verdict& verdict : verdicts) {
    if (verdict.is_orphan) {
      report["orphans"].push_back(verdict.path.string());
    } else {
      report["replays"].push_back(entry_of(verdict));
    }
  }
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace framelock::report
