#include "tools/verify/report/explain.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/buttons.h"

namespace framelock::report {

using verify::Comparison;
using verify::Divergence;
using verify::Outcome;
using verify::Verdict;

namespace {

constexpr std::size_t most_rows_shown = 10;

std::string table_of(const Divergence& divergence, std::string_view old_name,
                     std::string_view new_name) {
  std::vector<std::array<std::string, 3>> rows{{"", std::string(old_name), std::string(new_name)}};
  const std::span all(divergence.mismatches);
  const std::size_t shown = all.size() <= most_rows_shown + 1 ? all.size() : most_rows_shown;
  for (const auto& [column, before, now] : all.first(shown)) {
    rows.push_back({printable(column), printable(before), printable(now)});
  }
  std::array<std::size_t, 3> widths{6, 0, 0};
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string table;
  for (const auto& row : rows) {
    table += fmt::format("  {:<{}}  {:>{}}  {:>{}}\n", row[0], widths[0], row[1], widths[1], row[2],
                         widths[2]);
  }
  if (shown < all.size()) table += fmt::format("  and {} more columns\n", all.size() - shown);
  return table;
}

std::string in_words(const Outcome& outcome, bool is_past) {
  std::vector<std::string> events;
  if (outcome.first_death_frame != 0) {
    events.push_back(
        fmt::format("{} on frame {}", is_past ? "died" : "dies", outcome.first_death_frame));
  }
  if (outcome.won_frame != 0) {
    events.push_back(fmt::format("{} on frame {}", is_past ? "won" : "wins", outcome.won_frame));
  }
  if (events.empty()) return is_past ? "neither won nor died" : "neither wins nor dies";
  return fmt::format("{}", fmt::join(events, " and "));
}

// Returns text such as "2, 1 = 3", where players 1 and 3 tie.
std::string finishing_order(const verify::Places& places) {
  std::string order;
  for (int place = 1; place <= sim::max_players; ++place) {
    std::string_view joint = order.empty() ? "" : ", ";
    for (std::size_t seat = 0; seat < places.size(); ++seat) {
      if (places[seat] == place)
        order += fmt::format("{}{}", std::exchange(joint, " = "), seat + 1);
    }
  }
  return order;
}

// Returns text such as "vy by source/player.c:212 in apply_gravity, from -0.5 to -0.25".
std::string write_text(const verify::Written& written) {
  if (!written.blame)
    return printable(written.column + " by nothing, but a pointer that leads to it changed");
  const std::string& callee = written.is_by_dma ? "a DMA" : written.blame->callee;
  return printable(fmt::format("{}{} by {}, from {} to {}{}", written.column, written.part,
                               written.blame->text(), written.from, written.to,
                               callee.empty() ? "" : ", through " + callee));
}

// The columns that nothing wrote share a line. Of very many, one stands for each line of source.
void add_writes(std::span<const verify::Written> all, Explanation& explanation) {
  constexpr std::size_t most_of_many = 3;
  const bool are_many = all.size() > most_rows_shown + 1;
  std::set<std::string> places;
  std::size_t untold = 0;
  std::vector<std::string_view> unwritten;
  for (const verify::Written& written : all) {
    const std::string place = written.blame ? written.blame->text() : "";
    if (!written.blame && !written.has_moved) {
      unwritten.push_back(written.column);
    } else if (!are_many || (places.size() < most_of_many && places.insert(place).second)) {
      explanation.add("written", write_text(written));
    } else {
      ++untold;
    }
  }
  if (untold > 0) explanation.add("written", fmt::format("and {} more", untold));
  if (unwritten.empty()) return;
  const bool is_all = unwritten.size() == all.size();
  explanation.add("written", fmt::format("{} by nothing on this frame{}",
                                         printable(listed(unwritten, most_of_many)),
                                         is_all ? "; try why --against OLD.elf" : ""));
}

void add_fault(const Verdict& verdict, Explanation& explanation) {
  if (!verdict.playthrough.fault) return;
  const machines::Fault& fault = *verdict.playthrough.fault;
  const std::string text =
      fault.line == 0 ? fault.text() : fmt::format("{} (line {})", fault.text(), fault.line);
  if (explanation.headline.empty()) {
    explanation.headline = text;
    explanation.line = fault.line;
  } else {
    explanation.add("then", text);
  }
  if (verdict.fault_blame && verdict.fault_blame->line != 0)
    explanation.add("at", printable(verdict.fault_blame->text()));
  for (const std::string& line : fault.log) explanation.add("printed", line);
}

void add_failed_expects(const verify::Playthrough& playthrough, Explanation& explanation) {
  if (playthrough.failed_expects.empty()) return;
  const verify::FailedExpect& first = playthrough.failed_expects.front();
  if (explanation.headline.empty() && first.is_always()) {
    explanation.headline =
        printable(fmt::format("frame {}: {} does not hold", first.frame, first.condition));
  } else if (explanation.headline.empty()) {
    explanation.headline = counted(playthrough.failed_expect_count, "expect") + " failed";
    explanation.line = first.line;
  }
  for (const auto& failure : playthrough.failed_expects) {
    explanation.add(failure.is_always() ? "always" : "expect",
                    fmt::format("{}: {}", failure.place(), failure.text()));
    add_writes(failure.written, explanation);
  }
  if (const auto more = playthrough.failed_expect_count - playthrough.failed_expects.size();
      more > 0) {
    explanation.add("expect", fmt::format("and {} more", more));
  }
}

void add_screens(const Verdict& verdict, const verify::ScreenComparison& screens,
                 Explanation& explanation) {
  if (!screens.differs()) return;
  if (screens.misfit) {
    if (explanation.headline.empty()) explanation.headline = screens.misfit->what();
    return;
  }
  const bool is_alone = verdict.fails_on_screens_alone();
  const std::string count = fmt::format("{} of {}", screens.differing_pictures, screens.pictures);
  if (explanation.headline.empty()) {
    explanation.headline = fmt::format(
        "frame {} of {}: {} ({})", screens.differences.front().frame, verdict.playthrough.frames,
        is_alone ? "only the pictures changed" : "the pictures changed", count);
  }
  const bool is_linked = verdict.comparison && verdict.comparison->player_count > 1;
  // After a change of values the pictures differ as a matter of course.
  for (const auto& each :
       std::span(screens.differences).first(is_alone ? screens.differences.size() : 1))
    explanation.add("picture", explain(each, is_linked));
  if (!is_alone) return;
  for (const std::string& cause : screens.causes) explanation.add("cause", cause);
}

Explanation explain_unrepeatable(const Verdict& verdict) {
  Explanation explanation;
  if (verdict.differs()) {
    Comparison comparison = *verdict.comparison;
    comparison.causes.clear();
    explanation = explain(comparison, "first", "second");
  }
  add_fault(verdict, explanation);
  add_failed_expects(verdict.playthrough, explanation);
  if (auto screens = verdict.screens) {
    screens->causes.clear();
    add_screens(verdict, *screens, explanation);
  }
  explanation.headline = "a second play differs from the first: " + explanation.headline;
  explanation.add("cause", verdict.unrepeatable_cause);
  return explanation;
}

Explanation explain_check(const Verdict& verdict) {
  Explanation explanation;
  const auto broken = std::ranges::find(verdict.claim_results, false, &verify::ClaimResult::holds);
  if (broken == verdict.claim_results.end()) return explanation;
  explanation = {fmt::format("line {} does not hold: {}", broken->line, broken->claim),
                 broken->line};
  for (const verify::ClaimResult& claim_result : verdict.claim_results) {
    explanation.add(claim_result.holds ? "holds" : "broken", explain(claim_result));
    for (std::string_view label = "inputs"; const std::string& line : claim_result.inputs) {
      explanation.add(std::exchange(label, ""), line);
    }
  }
  return explanation;
}

}  // namespace

std::string Explanation::details() const {
  std::string lines = table;
  for (const auto& [label, text] : notes) lines += fmt::format("  {:<8}{}\n", label, text);
  return lines;
}

std::string explain(const verify::ClaimResult& claim_result) {
  return fmt::format("line {}: {}: {}", claim_result.line, claim_result.claim,
                     claim_result.finding);
}

std::vector<const observe::Blame*> blames_of(const Verdict& verdict) {
  std::vector<const observe::Blame*> blames;
  const auto add = [&](const std::optional<observe::Blame>& blame) {
    const auto is_same = [&](const observe::Blame* other) {
      return other->line == blame->line && other->file == blame->file;
    };
    if (blame && blame->line != 0 && blames.size() < max_blames &&
        std::ranges::none_of(blames, is_same))
      blames.push_back(&*blame);
  };
  for (const verify::Written& written : verdict.written) add(written.blame);
  add(verdict.fault_blame);
  for (const verify::FailedExpect& failure : verdict.playthrough.failed_expects) {
    for (const verify::Written& written : failure.written) add(written.blame);
  }
  return blames;
}

std::string explain(const verify::ScreenDifference& difference, bool names_player) {
  const formats::PixelBox& box = difference.box;
  return fmt::format(
      "frame {}{}: {} {} in the box [{}, {}, {}, {}] (x, y, width, height)", difference.frame,
      names_player ? fmt::format(", player {}", difference.seat + 1) : "",
      counted(difference.pixels, "pixel"), difference.pixels == 1 ? "differs" : "differ", box.x,
      box.y, box.width, box.height);
}

std::string diverging_input(const Verdict& verdict) {
  const formats::Hold& hold = verdict.diverging_hold;
  if (hold.frames == 0) return "";
  const auto seat = static_cast<std::size_t>(verdict.comparison->divergence->player - 1);
  return fmt::format(" ({}{})", formats::format_buttons(hold.pads[seat]),
                     hold.line == 0 ? "" : fmt::format(", line {}", hold.line));
}

std::string explain_gap(const Verdict& verdict) {
  if (!verdict.skip_note.empty()) return "skipped: " + verdict.skip_note;
  if (!verdict.has_gap()) return "";
  if (verdict.is_orphan) return "an orphaned golden: it has no replay";
  if (!verdict.lacks_column())
    return "its .golden.png is not checked, as no picture is taken; delete it, or set screens";
  return "not checked, as the golden lacks them: " + unchecked_columns(*verdict.comparison);
}

std::string explain_outcomes(const Comparison& comparison) {
  if (!comparison.knows_outcomes) return "unknown: there is no status column to compare";
  std::vector<std::string> changes;
  const std::string old_order = finishing_order(verify::places_of(comparison.old_outcomes));
  const std::string new_order = finishing_order(verify::places_of(comparison.new_outcomes));
  if (old_order != new_order && !old_order.empty() && !new_order.empty())
    changes.push_back(fmt::format("the finishing order was {}; now {}", old_order, new_order));
  for (std::size_t seat = 0; seat < sim::max_players; ++seat) {
    const Outcome& before = comparison.old_outcomes[seat];
    const Outcome& now = comparison.new_outcomes[seat];
    if (before == now) continue;
    changes.push_back(
        fmt::format("{}{} before; now {}",
                    comparison.player_count > 1 ? fmt::format("player {} ", seat + 1) : "",
                    in_words(before, true), in_words(now, false)));
  }
  if (changes.empty()) {
    return comparison.player_count > 1
               ? "unchanged for every player"
               : "unchanged: " + in_words(comparison.new_outcomes[0], false);
  }
  return fmt::format("{}{}", comparison.outcome_changed() ? "" : "unchanged but for timing: ",
                     fmt::join(changes, ". "));
}

Explanation explain(const Comparison& comparison, std::string_view old_name,
                    std::string_view new_name, std::span<const verify::Written> written) {
  const Divergence& divergence = *comparison.divergence;
  Explanation explanation{fmt::format("frame {} of {}, player {}", divergence.frame,
                                      std::max(comparison.new_frames, divergence.frame),
                                      divergence.player)};
  if (divergence.kind == Divergence::Kind::values) {
    explanation.table = table_of(divergence, old_name, new_name);
  }
  if (divergence.kind != Divergence::Kind::values ||
      comparison.old_frames != comparison.new_frames) {
    explanation.add("length", fmt::format("{} ends on frame {}; {} ends on frame {}", old_name,
                                          comparison.old_frames, new_name, comparison.new_frames));
  }
  for (const std::string& cause : comparison.causes) explanation.add("cause", cause);
  add_writes(written, explanation);
  explanation.add("result", explain_outcomes(comparison));
  return explanation;
}

Explanation explain(const Verdict& verdict) {
  if (verdict.error) return {verdict.error->what()};
  if (!verdict.unrepeatable_cause.empty()) return explain_unrepeatable(verdict);
  Explanation explanation = explain_check(verdict);
  if (!explanation.headline.empty()) return explanation;
  if (verdict.differs()) {
    explanation = explain(*verdict.comparison, "golden", "now", verdict.written);
    explanation.headline += diverging_input(verdict);
    if (verdict.diverging_hold.frames > 0) explanation.line = verdict.diverging_hold.line;
  }
  add_fault(verdict, explanation);
  add_failed_expects(verdict.playthrough, explanation);
  if (verdict.screens) add_screens(verdict, *verdict.screens, explanation);
  if (const auto& mismatch = verdict.playthrough.hash_mismatch;
      mismatch && verdict.is_checked_by_hashes()) {
    explanation.headline =
        fmt::format("the state leaves the recorded match after frame {}, and by frame {}",
                    mismatch->agreed_frame, mismatch->frame);
    explanation.notes = {
        {"cause", "the code or --set; a match with a golden also names the field"}};
  }
  if (verdict.result() == Verdict::Result::no_golden)
    explanation.headline =
        verdict.comparison ? "it has no golden of its pictures" : "it has no golden";
  if (verdict.fails_on_gap() && explanation.headline.empty())
    explanation.headline = explain_gap(verdict);
  return explanation;
}

std::string unchecked_columns(const Comparison& comparison) {
  return printable(verify::list_columns(comparison.unchecked));
}

std::string shell_word(const std::filesystem::path& path) {
  std::string text = (path.string().starts_with('-') ? "./" : "") + printable_path(path);
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("/._-+=").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

bool ErrorSet::add(const InputError& error) {
  const auto& [file, line, reason] = error.root();
  // Replays in two folders reach one file by two paths. Two links to one replay are two replays.
  std::error_code ignored;
  const auto folder = std::filesystem::weakly_canonical(
      std::filesystem::absolute(file, ignored).parent_path(), ignored);
  // The reason may name other files, by paths that start as this one's does.
  std::string plain = reason;
  const std::string start = (file.parent_path() / "").string();
  for (std::size_t at = 0; !start.empty() && (at = plain.find(start, at)) != std::string::npos;)
    plain.erase(at, start.size());
  return seen_.emplace(folder / file.filename(), line, std::move(plain)).second;
}

void Tally::add(const Verdict& verdict) {
  switch (verdict.result()) {
    case Verdict::Result::passed: ++passed; break;
    case Verdict::Result::error: ++errors; break;
    case Verdict::Result::skipped: break;
    default: ++failed;
  }
}

Tally Tally::of(std::span<const Verdict> verdicts) {
  Tally tally;
  for (const Verdict& verdict : verdicts) tally.add(verdict);
  return tally;
}

}  // namespace framelock::report
