#include "tools/verify/report/html/story.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/base/file.h"
#include "tools/base/line_reader.h"
#include "tools/base/text.h"
#include "tools/formats/kinds.h"
#include "tools/verify/report/explain.h"

namespace framelock::report {
using verify::Divergence;
using verify::Verdict;
using Json = nlohmann::json;
namespace {

// Returns the comment lines with which a replay opens.
std::string opening_comment(const std::filesystem::path& path) {
  constexpr std::size_t enough = 500;
  if (formats::match_files.has(path)) return "";
  std::ifstream file(path, std::ios::binary);
  LineReader lines(file, path);
  std::string comment;
  for (auto line = lines.next(); line && line->starts_with('#') && comment.size() < enough;
       line = lines.next()) {
    comment += printable(trim(line->substr(1, enough))) + ' ';
  }
  return std::string(trim(comment));
}

// The headline leaves out the length, since the page's own counter shows it.
std::string divergence_headline(const Verdict& verdict) {
  constexpr std::size_t most_named = 4;
  const Divergence& divergence = *verdict.comparison->divergence;
  std::string text = fmt::format("First differs on frame {}", divergence.frame);
  if (verdict.comparison->player_count > 1)
    text += fmt::format(", for player {}", divergence.player);
  text += diverging_input(verdict);
  const auto& mismatches = divergence.mismatches;
  for (std::size_t i = 0; i < std::min(mismatches.size(), most_named); ++i)
    text += (i == 0 ? ", in " : ", ") + printable(mismatches[i].column);
  if (mismatches.size() > most_named)
    text += fmt::format(" and {} more", mismatches.size() - most_named);
  return text;
}

Json note(std::string_view label, std::string_view text) {
  return {{"label", label}, {"text", text}};
}

// Broken claims come first, as a long list is folded.
Json notes_of(std::vector<verify::ClaimResult> claim_results) {
  constexpr std::size_t most_inputs = 12;
  std::ranges::stable_sort(claim_results, {}, &verify::ClaimResult::holds);
  Json notes = Json::array();
  for (const verify::ClaimResult& claim_result : claim_results) {
    notes.push_back(note(claim_result.holds ? "holds" : "broken", explain(claim_result)));
    if (claim_result.inputs.empty()) continue;
    const auto shown =
        std::span(claim_result.inputs).first(std::min(claim_result.inputs.size(), most_inputs));
    const std::size_t more = claim_result.inputs.size() - shown.size();
    notes.push_back(
        note("inputs", fmt::format("{}{}", fmt::join(shown, ", "),
                                   more > 0 ? fmt::format(", and {} more", more) : "")));
  }
  return notes;
}

// The page draws its own table of values.
Json notes_of(const Verdict& verdict, const Explanation& explanation) {
  if (!verdict.claim_results.empty() && !verdict.playthrough.fault)
    return notes_of(verdict.claim_results);
  Json notes = Json::array();
  for (const auto& [label, text] : explanation.notes) notes.push_back(note(label, text));
  if (const std::string gap = explain_gap(verdict);
      !verdict.is_orphan && !gap.empty() && gap != explanation.headline)
    notes.push_back(note("note", gap));
  return notes;
}

Json sources_of(const Verdict& verdict) {
  Json sources = Json::array();
  for (const observe::Blame* blame : blames_of(verdict)) {
    Json lines = Json::array();
    for (const std::string& line : blame->excerpt.lines) lines.push_back(printable(line));
    sources.push_back({{"place", printable(blame->text())},
                       {"line", blame->line},
                       {"firstLine", blame->excerpt.first_line},
                       {"lines", lines},
                       {"whyMissing", printable(blame->excerpt.why_missing)}});
  }
  return sources;
}

Json advice_for(const Verdict& verdict, const PageContext& context) {
  const auto advice = [&](std::string_view text, std::string_view command) {
    return Json{{"text", text},
                {"command", fmt::format("framelock {} {}", command, shell_word(verdict.path))}};
  };
  if (!context.revision.empty()) return {};
  const std::string_view bless = verdict.fails_on_screens_alone() ? "bless --screens" : "bless";
  switch (badge_of(verdict, context)) {
    case Badge::unreadable:
    case Badge::cut_short: return advice("Mend it, then:", "verify");
    case Badge::check_broken: return advice("Mend the level or the check, then:", "verify");
    case Badge::no_golden: return advice("New?", bless);
    case Badge::unchecked:
      if (!verdict.lacks_column()) return {};
      return advice("Check them too:", verdict.lacks_new_column ? "bless" : "bless --strict");
    case Badge::always_broken:
    case Badge::pictures_changed:
    case Badge::outcome_changed:
    case Badge::outcome_unknown:
    case Badge::expect_failed:
    case Badge::moved: break;
    default: return {};
  }
  const auto& failures = verdict.playthrough.failed_expects;
  std::vector<std::string> steps;
  if (!context.overrides.empty()) steps.emplace_back("put the values of --set in their file");
  const auto always = std::ranges::find_if(failures, &verify::FailedExpect::is_always);
  if (always != failures.end()) steps.push_back("loosen the condition at " + always->place());
  if (!std::ranges::all_of(failures, &verify::FailedExpect::is_always))
    steps.emplace_back("change the expect or the inputs");
  if (steps.empty()) return advice("Intended?", bless);
  const bool is_budget_alone = always != failures.end() && verdict.comparison &&
                               !verdict.differs() && !verdict.screens_differ();
  return advice(fmt::format("If intended, {}, then:", fmt::join(steps, ", ")),
                is_budget_alone ? "verify" : bless);
}

}  // namespace

Json story_of(const Verdict& verdict, const PageContext& context) {
  // For these, the badge and the notes say everything.
  const Badge badge = badge_of(verdict, context);
  const bool is_plain = (badge == Badge::no_golden && !verdict.comparison) ||
                        badge == Badge::added || badge == Badge::gone ||
                        badge == Badge::check_broken;
  const Explanation explanation = is_plain ? Explanation{} : explain(verdict);
  return {{"comment", verdict.playthrough.frames > 0 ? opening_comment(verdict.path) : ""},
          {"headline", verdict.differs() ? divergence_headline(verdict) : explanation.headline},
          {"notes", notes_of(verdict, explanation)},
          {"sources", sources_of(verdict)},
          {"advice", advice_for(verdict, context)}};
}

}  // namespace framelock::report
