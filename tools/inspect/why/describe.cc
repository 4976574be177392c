#include "tools/inspect/why/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/inspect/why/place_writer.h"

namespace framelock::inspect {
using symbols::SourceLine;
namespace {

std::string change_of(const NamedValue& value, const observe::Write& write) {
  using enum observe::Write::Means;
  const std::string_view means = write.means == dma           ? ", by a DMA"
                                 : write.means == in_register ? ", in a register"
                                                              : "";
  return printable(fmt::format("{} from {} to {}{}", value.name, value.text(write.from),
                               value.text(write.to), means));
}

// Writes in a row from one place share a stack.
std::string writes_text(PlaceWriter& places, std::string_view indent,
                        std::span<const NamedValue> values,
                        std::span<const observe::Write> writes) {
  std::string text;
  for (std::size_t i = 0; i < writes.size(); ++i) {
    text += fmt::format("{}{}\n", indent, change_of(values[writes[i].watch], writes[i]));
    if (i + 1 == writes.size() || writes[i + 1].stack != writes[i].stack)
      text += places.stack(fmt::format("{}  ", indent), writes[i].stack);
  }
  return text;
}

std::string unwritten_text(std::string_view indent, std::span<const NamedValue> values,
                           const observe::TickWrites& tick) {
  constexpr std::size_t most_told = 8;
  std::vector<bool> is_written(values.size());
  for (const observe::Write& write : tick.writes) is_written[write.watch] = true;
  std::string text;
  std::size_t count = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (is_written[i] || ++count > most_told) continue;
    const auto [raw, address] = tick.after[i];
    const bool has_moved = tick.before[i].raw && address != tick.before[i].address;
    text += printable(fmt::format(
                "{}{} {}", indent, values[i].name,
                !raw        ? "cannot be read: it is out of scope, or behind a null pointer"
                : has_moved ? "is not written, but a pointer that leads to it changes; it is " +
                                  values[i].text(raw)
                            : "is not written; it stays " + values[i].text(raw))) +
            '\n';
  }
  if (count > most_told)
    text += fmt::format("{}and {} more are not written\n", indent, count - most_told);
  return text;
}

std::string fault_text(PlaceWriter& places, const machines::Fault& fault) {
  return fmt::format("{}\n{}", fault.text(),
                     fault.stack.empty() ? "" : places.stack("  ", fault.stack));
}

std::string table_text(std::span<const std::vector<std::string>> rows, std::size_t left_out) {
  constexpr std::size_t widest_cell = 60;
  std::string text;
  for (const std::string& line : align_columns(rows, widest_cell))
    text += fmt::format("  {}\n", printable(line));
  return left_out == 0 ? text : fmt::format("{}  and {} more\n", text, left_out);
}

constexpr std::size_t most_rows = 10;

std::string initial_differences_text(const observe::Build& build,
                                     std::span<const FirstDifference::InitialDifference> all) {
  if (all.empty()) return "";
  std::vector<std::vector<std::string>> rows{{"", "old", "now", "declared"}};
  for (const auto& [name, values, place] : all.first(std::min(all.size(), most_rows)))
    rows.push_back({name, values[0], values[1],
                    fmt::format("{}:{}", build.sources().path_of(place.file), place.line)});
  return "These differ from the start:\n" + table_text(rows, all.size() + 1 - rows.size()) + '\n';
}

// Returns one side's writes of each value, from the first that the other side does not make.
std::vector<observe::Write> unshared_writes(const observe::TickWrites& own,
                                            const observe::TickWrites& other) {
  std::vector<std::deque<const observe::Write*>> shared(own.after.size());
  for (const observe::Write& write : other.writes) shared[write.watch].push_back(&write);
  std::vector<observe::Write> unshared;
  for (const observe::Write& write : own.writes) {
    auto& theirs = shared[write.watch];
    if (!theirs.empty() && theirs[0]->from == write.from && theirs[0]->to == write.to) {
      theirs.pop_front();
    } else {
      theirs.clear();
      unshared.push_back(write);
    }
  }
  return unshared;
}

// Those that are written differently first are the nearest to the cause.
std::string differing_text(const FirstDifference& found) {
  const auto& [old, now] = found.writes;
  std::vector<std::size_t> order;
  for (const auto& writes : {unshared_writes(now, old), unshared_writes(old, now)}) {
    for (const observe::Write& write : writes) order.push_back(write.watch);
  }
  for (std::size_t i = 0; i < now.after.size(); ++i) order.push_back(i);
  std::vector<std::vector<std::string>> rows{{"", "old", "now"}};
  for (std::set<std::size_t> told; const std::size_t i : order) {
    if (told.size() == most_rows || !told.insert(i).second) continue;
    rows.push_back({found.values[1][i].name, found.values[0][i].text(old.after[i].raw),
                    found.values[1][i].text(now.after[i].raw)});
  }
  return table_text(rows, found.differing + 1 - rows.size());
}

std::string changed_lines_text(PlaceWriter& places, std::span<const SourceLine> lines) {
  constexpr std::size_t most_lines = 4;
  if (lines.empty()) return "";
  std::string text = "\nRun on that frame, and compiled differently:\n";
  for (const SourceLine& line : lines.first(std::min(lines.size(), most_lines)))
    text += places.line("  ", line);
  if (lines.size() > most_lines) text += fmt::format("  and {} more\n", lines.size() - most_lines);
  return text;
}

std::string exclusive_lines_text(PlaceWriter& places, std::span<const ExclusiveLines> groups) {
  constexpr std::size_t most_groups = 6, most_lines = 4;
  std::string text;
  for (const ExclusiveLines& group : groups.first(std::min(groups.size(), most_groups))) {
    if (group.after) text += places.line("  after ", *group.after);
    for (std::size_t i = 0; i < std::min(group.lines.size(), most_lines); ++i)
      text += places.line("        ", group.lines[i]);
    if (group.lines.size() > most_lines)
      text += fmt::format("        and {} more there\n", group.lines.size() - most_lines);
  }
  if (groups.size() > most_groups)
    text += fmt::format("  and lines in {}\n", counted(groups.size() - most_groups, "more place"));
  return text;
}

std::string headline_of(const observe::Build& build, const FirstDifference& found) {
  if (!found.is_found()) {
    return fmt::format("{} of the {} that the builds share differs on any frame.\n",
                       found.initial.empty() ? "None" : "No other",
                       counted(found.variables_compared, "value"));
  }
  if (found.faults[0] && found.faults[1]) return "No value differs before both builds stop.\n";
  const bool is_linked = build.game()->traits().player_count > 1;
  const std::string player = is_linked ? fmt::format(", for player {}", found.seat + 1) : "";
  if (found.frame > 0)
    return fmt::format("The builds first differ on frame {}{}:\n", found.frame, player);
  return fmt::format(
      "The builds first differ in the set-up, {} before frame 1{}; --at 1 looks past it:\n",
      counted(1 - found.frame, "frame"), player);
}

std::string side_writes_text(PlaceWriter& places, const FirstDifference& found, std::size_t side) {
  constexpr std::size_t most_writes = 6;
  const observe::TickWrites& tick = found.writes[side];
  const std::vector<observe::Write> own = unshared_writes(tick, found.writes[1 - side]);
  const auto told = std::span(own).first(std::min(own.size(), most_writes));
  std::string text;
  if (own.size() < tick.writes.size()) {
    text += fmt::format("  {} that both builds make{}\n",
                        counted(tick.writes.size() - own.size(), "write"),
                        own.empty() ? ", and no other" : ", and then");
  }
  text += writes_text(places, "  ", found.values[side], told);
  if (told.size() < own.size())
    text += fmt::format("  and {}\n", counted(own.size() - told.size(), "more write"));
  return text + unwritten_text("  ", found.values[side], tick);
}

}  // namespace

std::string describe(const observe::Build& build, std::span<const NamedValue> values,
                     const observe::TickWrites& tick) {
  PlaceWriter places(build);
  std::string text =
      writes_text(places, "", values, tick.writes) + unwritten_text("", values, tick);
  if (tick.is_cut_short)
    text += fmt::format("note: past {} writes, only each value's last is told\n",
                        observe::TickWrites::max_writes);
  return text + places.notes();
}

std::string describe(const observe::Build& build, const machines::Fault& fault) {
  PlaceWriter places(build);
  const std::string text = fault_text(places, fault);
  return text + places.notes();
}

std::string describe(const std::array<observe::Build, 2>& builds, const FirstDifference& found) {
  std::string text =
      initial_differences_text(builds[1], found.initial) + headline_of(builds[1], found);
  if (found.differing > 0) text += differing_text(found);
  std::array places{PlaceWriter(builds[0]), PlaceWriter(builds[1])};
  text += changed_lines_text(places[1], found.changed_lines);
  const std::array<std::string, 2> names{printable_path(builds[0].symbols().image().file()),
                                         "this build"};
  for (const std::size_t side : {1, 0}) {
    if (const auto& fault = found.faults[side])
      text += fmt::format("\nIn {}, {}", names[side], fault_text(places[side], *fault));
    if (found.differing > 0)
      text += fmt::format("\nWritten in {}:\n{}", names[side],
                          side_writes_text(places[side], found, side));
  }
  for (const std::size_t side : {1, 0}) {
    if (!found.exclusive_lines[side].empty())
      text += fmt::format("\nRun only in {}:\n{}", names[side],
                          exclusive_lines_text(places[side], found.exclusive_lines[side]));
  }
  if (found.is_found() && found.exclusive_lines[0].empty() && found.exclusive_lines[1].empty())
    text += "\nBoth builds run the same lines on that frame.\n";
  if (!found.timing_dependent.empty()) {
    const std::vector<std::string_view> paths(found.timing_dependent.begin(),
                                              found.timing_dependent.end());
    text +=
        fmt::format("\nLeft out, as they follow time: {}\n", printable(listed(paths, most_rows)));
  }
  return text + places[1].notes();
}

}  // namespace framelock::inspect
