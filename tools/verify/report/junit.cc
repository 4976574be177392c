#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "tools/base/file.h"
#include "tools/verify/report/ci.h"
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
    problem.text() = fmt::format("{}\n{}", explanation.headline, explanation.details).c_str();
  }
  std::string notes = gap.empty() ? "" : fmt::format("warning: {}\n", gap);
  for (const verify::ClaimResult& claim_result : verdict.claim_results)
    notes += explain(claim_result) + '\n';
  if (!notes.empty()) test.append_child("system-out").text() = notes.c_str();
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

}  // namespace framelock::report
