#include "tools/verify/review/summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/verify/report/explain.h"

namespace framelock::review {
using verify::Verdict;
using Kind = Change::Kind;
namespace {

constexpr std::size_t most_retunes = 12;

SummaryTable table_of(std::string title, std::string subject, std::string heading,
                      const std::vector<search::FeelRow>& rows) {
  SummaryTable table{
      std::move(title), std::move(subject), {{std::move(heading)}, {"Before"}, {"Now"}, {"Unit"}}};
  for (const search::FeelRow& row : rows) {
    if (row.differs) table.rows.push_back({row.name, row.values[0], row.values[1], row.unit});
  }
  return table;
}

SummaryTable feel_table(const std::string& subject, const std::vector<search::FeelRow>& measures) {
  SummaryTable feel = table_of("Effect on the feel of", subject, "Measure", measures);
  if (feel.rows.empty())
    feel.title = measures.empty() ? "The feel cannot be measured for" : "No effect on the feel of";
  return feel;
}

void add_retunes(std::span<const Change> changes, Summary& summary) {
  // Each is paired with its number of replays.
  std::vector<std::pair<const report::Retune*, std::size_t>> distinct;
  for (const Change& change : changes) {
    if (!change.retune) continue;
    const auto known = std::ranges::find_if(
        distinct, [&](const auto& each) { return *each.first == *change.retune; });
    ++(known != distinct.end() ? *known : distinct.emplace_back(&*change.retune, 0)).second;
  }
  std::ranges::stable_sort(distinct, std::greater{}, [](const auto& each) { return each.second; });
  summary.retunes_left_out = distinct.size() - std::min(distinct.size(), most_retunes);
  distinct.resize(distinct.size() - summary.retunes_left_out);
  for (const auto& [retune, count] : distinct) {
    const std::string source = retune->source();
    summary.retunes.push_back(
        table_of(fmt::format("Keys changed for {}, in", counted(count, "replay")), source, "Key",
                 retune->edited_keys()));
    summary.retunes.push_back(feel_table(source, retune->measures()));
  }
}

void add_rebuild(const Rebuild& rebuild, const std::string& old_elf, Summary& summary) {
  std::vector<SummaryTable> feels;
  feels.reserve(rebuild.feels.size());
  for (const auto& [game_file, measures] : rebuild.feels)
    feels.push_back(feel_table(fmt::format("{} against {}", game_file, old_elf), measures));
  if (feels.size() > most_retunes) {
    std::stable_partition(feels.begin(), feels.end(),
                          [](const auto& each) { return !each.rows.empty(); });
    SummaryTable rest{"The feel is not shown for", "", {{"Game"}}};
    for (const SummaryTable& each : std::span(feels).subspan(most_retunes))
      rest.rows.push_back({each.subject});
    feels.resize(most_retunes);
    feels.push_back(std::move(rest));
  }
  summary.replays.insert(summary.replays.begin(), feels.begin(), feels.end());

  SummaryTable lines{"Lines no longer run", "", {{"Lines"}, {"Function"}, {"Ran in"}, {"Source"}}};
  for (const LostLines& each : rebuild.lost_lines)
    lines.rows.push_back({each.place, each.function, each.old_run, each.source});
  SummaryTable slower{"Slower functions",
                      "",
                      {{"Function"}, {"Before", false}, {"Now", false}, {"Cycles a frame in"}}};
  for (const SlowerFunction& each : rebuild.slower_functions) {
    slower.rows.push_back(
        {each.name, std::to_string(each.before), std::to_string(each.now), each.replay});
  }
  if (!lines.rows.empty()) summary.replays.push_back(std::move(lines));
  if (!slower.rows.empty()) summary.replays.push_back(std::move(slower));
}

// A key's values stand once, above, so here its name is enough.
std::string causes_of(const Change& change) {
  if (!change.verdict.differs()) return "";
  std::vector<std::string_view> causes;
  for (const std::string_view cause : change.verdict.comparison->causes) {
    causes.push_back(cause.substr(0, cause.find(" changed from ")));
  }
  return fmt::format("{}", fmt::join(causes, ", "));
}

SummaryTable::Row row_of_movement(const Change& change) {
  const Verdict& verdict = change.verdict;
  const auto row = [&](std::int64_t frame, std::string result) -> SummaryTable::Row {
    return {printable_path(verdict.path), std::to_string(frame), std::move(result),
            causes_of(change)};
  };
  const verify::Playthrough& run = verdict.playthrough;
  if (verdict.differs()) {
    return row(verdict.comparison->divergence->frame,
               report::explain_outcomes(*verdict.comparison));
  }
  if (change.old_fault && !run.fault)
    return row(change.old_fault->frame, "the game no longer fails");
  return run.fault ? row(run.fault->frame, "the game fails")
                   : row(run.hash_mismatch->frame, "unknown: the match has no golden");
}

SummaryTable::Row row_of_screens(const Verdict& verdict) {
  const verify::ScreenComparison& screens = verdict.screens.value();
  const std::string name = printable_path(verdict.path);
  if (screens.misfit) return {name, "", "other frames are pictured"};
  return {
      name, fmt::format("{} of {}", screens.differing_pictures, screens.pictures),
      report::explain(screens.differences.front(), verdict.comparison.value().player_count > 1)};
}

// Returns "" if the replay does not fail.
std::string failure_of(const Verdict& verdict) {
  if (verdict.error) return verdict.error->what();
  const verify::Playthrough& run = verdict.playthrough;
  if (run.fault) return run.fault->text();
  if (run.failed_expects.empty()) return "";
  const verify::FailedExpect& first = run.failed_expects.front();
  return fmt::format("{}: {} {}", first.place(), first.is_always() ? "always" : "expect",
                     first.text());
}

std::vector<SummaryTable> tables_of_replays(const Review& review) {
  const std::vector<SummaryTable::Column> movement{
      {"Replay"}, {"From frame", false}, {"Outcome", false}, {"Cause"}};
  SummaryTable outcomes{"Outcomes changed", "", movement};
  SummaryTable failing{"Failing", "", {{"Replay"}, {"Why"}}};
  SummaryTable weakened{"Weakened", "", {{"File"}, {"What", false}, {"Before"}, {"Now"}}};
  SummaryTable moved{"Moved", "", movement};
  SummaryTable screens{
      "Only pictures changed", "", {{"Replay"}, {"Pictures", false}, {"First", false}}};
  SummaryTable added{"New", "", {{"Replay"}, {"Frames", false}}};
  SummaryTable gone{"Gone", "", {{"File"}}};
  report::ErrorSet errors;
  for (const Change& change : review.changes) {
    const std::string name = printable_path(change.verdict.path);
    const Kind kind = change.kind();
    if (kind == Kind::outcome) outcomes.rows.push_back(row_of_movement(change));
    if (kind == Kind::moved) moved.rows.push_back(row_of_movement(change));
    if (kind == Kind::screens) screens.rows.push_back(row_of_screens(change.verdict));
    if (kind == Kind::added)
      added.rows.push_back({name, std::to_string(change.verdict.playthrough.frames)});
    if (change.verdict.error && !errors.add(*change.verdict.error)) continue;
    if (const std::string why = failure_of(change.verdict); !why.empty())
      failing.rows.push_back({name, why});
  }
  for (const auto& [path, weakenings] : review.weakened) {
    for (const auto& [what, before, now] : weakenings) {
      weakened.rows.push_back({printable_path(path), what, printable(before), printable(now)});
    }
  }
  for (const auto& path : review.absent.gone) gone.rows.push_back({printable_path(path)});
  std::vector tables{outcomes, failing, weakened, moved, screens, added, gone};
  std::erase_if(tables, [](const SummaryTable& table) { return table.rows.empty(); });
  return tables;
}

std::string counts_of(const Review& review) {
  const auto count = [&](Kind kind) -> std::size_t {
    return std::ranges::count(review.changes, kind, &Change::kind);
  };
  const auto unchanged = std::ranges::count_if(review.changes, [&](const Change& change) {
    return change.kind() == Kind::none && !review.weakened.contains(change.verdict.path);
  });
  std::string text = fmt::format("{} changed, {} moved, {} new, {} gone, {} unchanged",
                                 counted(count(Kind::outcome), "outcome"), count(Kind::moved),
                                 count(Kind::added), review.absent.gone.size(), unchanged);
  if (count(Kind::screens) > 0)
    text += fmt::format(", {} with other pictures", count(Kind::screens));
  if (!review.weakened.empty()) text += fmt::format(", {} weakened", review.weakened.size());
  if (review.absent.left_out > 0)
    text += fmt::format(", {} not checked out", review.absent.left_out);
  if (count(Kind::skipped) > 0) text += fmt::format(", {} skipped", count(Kind::skipped));
  if (count(Kind::unreadable) > 0) text += fmt::format(", {} unreadable", count(Kind::unreadable));
  if (const auto& rebuild = review.rebuild) {
    std::size_t lines = 0;
    for (const LostLines& each : rebuild->lost_lines) lines += each.count;
    text += fmt::format("; {} no longer run, {} slower", counted(lines, "line"),
                        counted(rebuild->slower_functions.size(), "function"));
  }
  return text;
}

}  // namespace

Summary Summary::of(const Review& review) {
  Summary summary{.base = printable(review.base),
                  .commit = review.commit,
                  .counts = counts_of(review),
                  .replays = tables_of_replays(review)};
  add_retunes(review.changes, summary);
  if (review.rebuild) add_rebuild(*review.rebuild, printable(review.old_elf), summary);
  return summary;
}

}  // namespace framelock::review
