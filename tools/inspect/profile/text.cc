#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <functional>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/inspect/profile/formats.h"
#include "tools/inspect/suite/layout.h"
#include "tools/verify/review/tables.h"

namespace framelock::inspect {
namespace {

using Costs = std::map<std::string, SuiteProfile::Cost>;

std::string grouped(std::int64_t number) {
  return fmt::format("{}{}", number < 0 ? "-" : "", fmt::group_digits(std::abs(number)));
}

std::string signed_grouped(std::int64_t number) {
  return (number > 0 ? "+" : "") + grouped(number);
}

std::string share_of(std::uint64_t part, std::uint64_t whole) {
  return fmt::format("{:.1f}%", 100 * static_cast<double>(part) /
                                    static_cast<double>(std::max<std::uint64_t>(whole, 1)));
}

// Names go last in a row, as a template's may be very long.
std::string label_of(const SuiteProfile& profile, const std::string& function) {
  const auto place = profile.places.find(function);
  return printable(place == profile.places.end() ? function
                                                 : fmt::format("{} ({})", function, place->second));
}

std::string first_rows(Table table, std::size_t most_rows) {
  const std::size_t left_out = table.rows.size() - std::min(table.rows.size(), most_rows);
  table.rows.resize(table.rows.size() - left_out);
  align_right(table, 0, table.columns.size() - 1);
  return review::to_text(table) +
         (left_out > 0 ? fmt::format("  and {} more\n\n", left_out) : "\n");
}

std::string list_functions(const SuiteProfile& profile, std::size_t most_rows) {
  const Costs costs = profile.costs();
  std::vector<std::pair<std::string, SuiteProfile::Cost>> costliest(costs.begin(), costs.end());
  std::ranges::stable_sort(costliest, std::greater(),
                           [](const auto& each) { return each.second.own; });
  Table table{"Cycles a frame, by function",
              "",
              {{"Own"}, {"Share"}, {"With callees"}, {"Share"}, {"Function"}}};
  for (const auto& [name, cost] : costliest) {
    table.rows.push_back({grouped(profile.per_frame(cost.own)), share_of(cost.own, profile.cycles),
                          grouped(profile.per_frame(cost.with_callees)),
                          share_of(cost.with_callees, profile.cycles), label_of(profile, name)});
  }
  return first_rows(std::move(table), most_rows);
}

std::string list_worst_frames(const SuiteProfile& profile) {
  constexpr std::size_t functions_named = 3;
  std::string text = "Worst frames\n";
  for (const SuiteProfile::WorstFrame& worst : profile.worst_frames) {
    text +=
        fmt::format("  {}, frame {}: cpu {}\n", printable_path(profile.replays[worst.replay].path),
                    worst.frame.number, format_tenths(worst.frame.cpu));
    for (const auto& [name, cycles] :
         std::span(worst.cycles).first(std::min(worst.cycles.size(), functions_named)))
      text += fmt::format("  {:>10}  {}\n", grouped(cycles), printable(name));
  }
  return text + '\n';
}

// The time that is halted is left out, since it only mirrors the rest.
std::string list_changes(const SuiteProfile& now, const SuiteProfile& old, std::size_t most_rows) {
  struct Change {
    std::int64_t old = 0;
    std::int64_t own = 0;
    std::int64_t with_callees = 0;
  };
  std::map<std::string, Change> by_name;
  for (const auto& [name, cost] : old.costs()) {
    by_name[name] = {old.per_frame(cost.own), -old.per_frame(cost.own),
                     -old.per_frame(cost.with_callees)};
  }
  for (const auto& [name, cost] : now.costs()) {
    by_name[name].own += now.per_frame(cost.own);
    by_name[name].with_callees += now.per_frame(cost.with_callees);
  }
  by_name.erase(std::string(observe::halted_name));
  std::vector<std::pair<std::string, Change>> changes(by_name.begin(), by_name.end());
  std::ranges::stable_sort(changes, std::greater(),
                           [](const auto& each) { return std::abs(each.second.own); });
  std::string text;
  for (const int way : {1, -1}) {
    Table table{way > 0 ? "Grew, in cycles a frame" : "Shrank, in cycles a frame",
                "",
                {{"Old"}, {"Now"}, {"Change"}, {"With callees"}, {"Function"}}};
    for (const auto& [name, change] : changes) {
      if (way * change.own <= 0) continue;
      table.rows.push_back({grouped(change.old), grouped(change.old + change.own),
                            signed_grouped(change.own), signed_grouped(change.with_callees),
                            label_of(now, name)});
    }
    if (!table.rows.empty()) text += first_rows(std::move(table), most_rows);
  }
  return text.empty() ? "No function grew or shrank by a cycle a frame.\n\n" : text;
}

std::string headroom_of(const SuiteProfile& profile) {
  return fmt::format("{}%; cpu is {} on average, and {} at worst\n",
                     format_tenths(profile.headroom()), format_tenths(profile.mean_cpu()),
                     format_tenths(profile.worst_cpu()));
}

}  // namespace

std::string to_text(const SuiteProfile& now, const SuiteProfile* old, std::size_t most_rows) {
  std::string text = list_functions(now, most_rows) + list_worst_frames(now);
  if (old != nullptr) text += list_changes(now, *old, most_rows);
  const std::size_t played =
      std::ranges::count_if(now.replays, [](const auto& replay) { return !replay.cpu.empty(); });
  text +=
      fmt::format("{}, {}, {} cycles\nheadroom {}", counted(played, "replay"),
                  counted(now.frames, "frame"), fmt::group_digits(now.cycles), headroom_of(now));
  return old != nullptr ? text + "  before " + headroom_of(*old) : text;
}

std::string to_folded(const SuiteProfile& profile) {
  std::string text;
  for (const auto& [stack, cycles] : profile.stacks) {
    for (const std::string& name : stack) {
      // The format cannot escape its separator, which a Rust array's type holds.
      for (const char c : printable(name)) text += c == ';' ? ',' : c;
      text += &name == &stack.back() ? ' ' : ';';
    }
    text += fmt::format("{}\n", cycles);
  }
  return text;
}

}  // namespace framelock::inspect
