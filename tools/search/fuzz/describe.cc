#include "tools/search/fuzz/describe.h"

#include <fmt/core.h>

#include "tools/formats/replay_text.h"

namespace framelock::search {

std::string describe(const Violation& violation) {
  if (violation.kind == Violation::Kind::unreadable) return violation.what;
  return fmt::format("{} on frame {}{}{}", violation.what, violation.frame,
                     violation.place.empty() ? "" : ", with ", violation.place);
}

std::string describe(const Finding& finding, int player_count) {
  std::string text = describe(finding.violation) + (finding.inputs.empty() ? "\n" : ", after:\n");
  for (const formats::Hold& hold : finding.inputs) {
    text += fmt::format("  {}\n", formats::format_hold(hold, player_count));
  }
  return text;
}

void fill_draft(formats::ReplayDraft& draft, const Finding& finding) {
  draft.comment = fmt::format("Found by framelock fuzz: {}.", describe(finding.violation));
  draft.holds = finding.inputs;
  if (const auto& culprit = finding.violation.culprit)
    draft.closing_expects = {culprit->opposite().text()};
}

}  // namespace framelock::search
