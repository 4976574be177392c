#include <array>
#include <nlohmann/json.hpp>

#include "tools/base/text.h"
#include "tools/formats/cell.h"
#include "tools/verify/report/ci.h"
#include "tools/verify/report/explain.h"

namespace framelock::report {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr int json_version = 1;

// A number only if it stays exact.
OrderedJson value_of(const std::string& cell) {
  const auto whole = parse_integer(cell);
  const OrderedJson number =
      whole ? OrderedJson(*whole) : OrderedJson(parse_number(cell).value_or(0));
  return formats::same_cell(number.dump(), cell) ? number : OrderedJson(cell);
}

OrderedJson difference_of(const verify::Verdict& verdict) {
  const verify::Comparison& comparison = *verdict.comparison;
  const verify::Divergence& divergence = *comparison.divergence;
  OrderedJson fields = OrderedJson::object();
  for (const auto& [column, before, now] : divergence.mismatches) {
    fields[column] = {{"golden", value_of(before)}, {"now", value_of(now)}};
  }
  return {
      {"frame", divergence.frame},
      {"player", divergence.player},
      {"line",
       verdict.diverging_hold.line == 0 ? OrderedJson() : OrderedJson(verdict.diverging_hold.line)},
      {"fields", fields},
      {"golden_frames", comparison.old_frames},
      {"causes", comparison.causes},
      {"outcome_changed",
       comparison.knows_outcomes ? OrderedJson(comparison.outcome_changed()) : OrderedJson()},
  };
}

OrderedJson claims_of(const verify::Verdict& verdict) {
  OrderedJson claims = OrderedJson::array();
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

OrderedJson entry_of(const verify::Verdict& verdict) {
  constexpr std::array results{"passed", "failed", "no_golden", "error", "skipped"};
  OrderedJson expects = OrderedJson::array();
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
      {"difference", verdict.differs() ? difference_of(verdict) : OrderedJson()},
      {"failed_expects", expects},
      {"unchecked_columns",
       verdict.comparison ? OrderedJson(verdict.comparison->unchecked) : OrderedJson::array()},
      {"warnings", verdict.playthrough.warnings},
      {"claims", claims_of(verdict)},
  };
}

}  // namespace

std::string to_json(std::span<const verify::Verdict> verdicts) {
  const Tally tally = Tally::of(verdicts);
  OrderedJson report{{"version", json_version},         {"passed", tally.passed},
                     {"failed", tally.failed},          {"errors", tally.errors},
                     {"replays", OrderedJson::array()}, {"orphans", OrderedJson::array()}};
  for (const verify::Verdict& verdict : verdicts) {
    if (verdict.is_orphan) {
      report["orphans"].push_back(verdict.path.string());
    } else {
      report["replays"].push_back(entry_of(verdict));
    }
  }
  return report.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
}

}  // namespace framelock::report
