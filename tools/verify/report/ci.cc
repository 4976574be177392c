#include "tools/verify/report/ci.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/cell.h"
#include "tools/verify/report/explain.h"

namespace framelock::report {
namespace {

// Jenkins' schema allows three decimals.
std::string junit_time(double seconds) { return fmt::format("{:.3f}", seconds); }

void add_result(const verify::Verdict& verdict, pugi::xml_node test) {
  const std::string gap = explain_gap(verdict);
  if (verdict.result() == verify::Verdict::Result::skipped) {
    test.append_child("skipped").append_attribute("message") = gap.c_str();
  } else if (verdict.result() != verify::Verdict::Result::passed) {
    const Explanation explanation = explain(verdict);
    pugi::xml_node problem = test.append_child(verdict.error ? "error" : "failure");
    problem.append_attribute("message") = explanation.headline.c_str();
    problem.text() = fmt::format("{}\n{}", explanation.headline, explanation.details()).c_str();
  }
  std::string notes = gap.empty() ? "" : fmt::format("warning: {}\n", gap);
  for (const verify::ClaimResult& claim_result : verdict.claim_results)
    notes += explain(claim_result) + '\n';
  if (!notes.empty()) test.append_child("system-out").text() = notes.c_str();
}

using OrderedJson = nlohmann::ordered_json;

constexpr int json_version = 1;

// Returns a JSON number if that is exact, and otherwise a string.
OrderedJson value_of(const std::string& cell) {
  const auto whole = parse_integer(cell);
  const OrderedJson number =
      whole ? OrderedJson(*whole) : OrderedJson(parse_number(cell).value_or(0));
  return formats::same_cell(number.dump(), cell) ? number : OrderedJson(cell);
}

// A part that is not known is null.
OrderedJson place_of(const observe::Blame& blame) {
  return {{"file", blame.line == 0 ? OrderedJson() : OrderedJson(blame.file)},
          {"line", blame.line == 0 ? OrderedJson() : OrderedJson(blame.line)},
          {"function", blame.function.empty() ? OrderedJson() : OrderedJson(blame.function)}};
}

OrderedJson writes_of(std::span<const verify::Written> all) {
  OrderedJson writes = OrderedJson::array();
  for (const verify::Written& written : all) {
    if (!written.blame) continue;
    writes.push_back({{"column", written.column}});
    writes.back().update(place_of(*written.blame));
    writes.back().update({{"from", value_of(written.from)}, {"to", value_of(written.to)}});
  }
  return writes;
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
      {"writes", writes_of(verdict.written)},
      {"golden_frames", comparison.old_frames},
      {"causes", comparison.causes},
      {"outcome_changed",
       comparison.knows_outcomes ? OrderedJson(comparison.outcome_changed()) : OrderedJson()},
  };
}

OrderedJson screens_of(const verify::Verdict& verdict, const verify::ScreenComparison& screens) {
  OrderedJson differences = OrderedJson::array();
  for (const verify::ScreenDifference& each : screens.differences) {
    differences.push_back({{"frame", each.frame},
                           {"player", each.seat + 1},
                           {"pixels", each.pixels},
                           {"box", {each.box.x, each.box.y, each.box.width, each.box.height}}});
  }
  return {{"pictures", screens.pictures},
          {"differing", screens.differing_pictures},
          {"only_change", screens.differs() && !verdict.error && verdict.fails_on_screens_alone()},
          {"differences", differences}};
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
    if (failure.is_always())
      expects.back()["game_file"] = failure.game_file.lexically_normal().string();
    if (!failure.source.empty()) expects.back()["source"] = failure.source;
    if (!failure.written.empty()) expects.back()["writes"] = writes_of(failure.written);
  }

  return {
      {"path", verdict.path.string()},
      {"result", results[static_cast<std::size_t>(verdict.result())]},
      {"message", explain(verdict).headline},
      {"frames", verdict.playthrough.frames},
      {"difference", verdict.differs() ? difference_of(verdict) : OrderedJson()},
      {"screens", verdict.screens ? screens_of(verdict, *verdict.screens) : OrderedJson()},
      {"stopped_at", verdict.fault_blame ? place_of(*verdict.fault_blame) : OrderedJson()},
      {"failed_expects", expects},
      {"unchecked_columns",
       verdict.comparison ? OrderedJson(verdict.comparison->unchecked) : OrderedJson::array()},
      {"warnings", verdict.playthrough.warnings},
      {"claims", claims_of(verdict)},
  };
}

constexpr std::string_view special_in_message = "%\r\n";
constexpr std::string_view special_in_property = "%\r\n:,";

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    result += special.find(c) == std::string_view::npos
                  ? std::string(1, c)
                  : fmt::format("%{:02X}", static_cast<int>(c));
  }
  return result;
}

std::string annotation(std::string_view level, std::string_view file, std::size_t line,
                       std::string_view message) {
  return fmt::format("::{} file={},line={},title=framelock::{}\n", level,
                     escaped(file, special_in_property), std::max<std::size_t>(line, 1),
                     escaped(message, special_in_message));
}

}  // namespace

std::string to_junit(std::span<const verify::Verdict> verdicts) {
  pugi::xml_document document;
  pugi::xml_node all = document.append_child("testsuites");
  pugi::xml_node suite = all.append_child("testsuite");
  const Tally tally = Tally::of(verdicts);
  double seconds = 0;
  for (const verify::Verdict& verdict : verdicts) seconds += verdict.seconds;
  for (pugi::xml_node node : {all, suite}) {
    node.append_attribute("name") = "framelock";
    node.append_attribute("tests") = verdicts.size();
    node.append_attribute("failures") = tally.failed;
    node.append_attribute("errors") = tally.errors;
    node.append_attribute("time") = junit_time(seconds).c_str();
  }
  suite.append_attribute("skipped") = verdicts.size() - tally.passed - tally.failed - tally.errors;

  for (const verify::Verdict& verdict : verdicts) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("name") = printable_path(verdict.path).c_str();
    test.append_attribute("classname") = "framelock";
    test.append_attribute("time") = junit_time(verdict.seconds).c_str();
    add_result(verdict, test);
  }

  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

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

std::string to_annotation(const verify::Verdict& verdict) {
  Explanation explanation = explain(verdict);
  const bool is_warning = explanation.headline.empty();
  if (is_warning) explanation.headline = explain_gap(verdict);
  if (explanation.headline.empty()) return {};
  const bool is_elsewhere = verdict.error && verdict.error->line() != 0;
  const auto file = (is_elsewhere ? verdict.error->file() : verdict.path).lexically_normal();
  const std::size_t line = is_elsewhere ? verdict.error->line() : explanation.line;
  std::string message = explanation.headline + '\n' + explanation.details();
  message.pop_back();
  std::string annotations =
      annotation(is_warning ? "warning" : "error", file.string(), line, message);
  for (const observe::Blame* blame : blames_of(verdict)) {
    annotations += annotation("error", blame->file, blame->line,
                              fmt::format("{}: {}", printable_path(file), message));
  }
  return annotations;
}

}  // namespace framelock::report
