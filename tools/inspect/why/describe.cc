#include "tools/inspect/why/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "tools/base/file.h"
#include "tools/base/text.h"

namespace framelock::inspect {
using symbols::SourceLine;
namespace {

// Writes places in a build's sources, each with its text if that can be trusted.
class PlaceWriter {
 public:
  explicit PlaceWriter(const observe::Build& build) : build_(build) {}

  std::string line(std::string_view start, const SourceLine& place) {
    constexpr std::size_t longest_text = 100;
    std::string text = printable(fmt::format("{}{}", start, build_.sources().describe(place)));
    if (!place.is_own()) return text + '\n';
    const auto [known, is_new] = texts_.try_emplace(place.file);
    if (is_new) known->second = build_.sources().read(place.file);
    if (std::ssize(known->second.lines) < place.line) return text + '\n';
    std::string source(trim(known->second.lines[place.line - 1]).substr(0, longest_text));
    std::ranges::replace(source, '\t', ' ');
    return fmt::format("{}    {}\n", text, printable(source));
  }

  // Of a library's calls in a row, only the one that the game made is told.
  std::string stack(std::string_view indent, std::span<const std::uint32_t> pcs) {
    std::vector<SourceLine> places;
    for (const std::uint32_t pc : pcs) {
      for (SourceLine& place : build_.symbols().lines_at(pc)) {
        if (!place.is_own() && !places.empty() && !places.back().is_own()) places.pop_back();
        places.push_back(place.is_own() ? std::move(place)
                                        : SourceLine{.function = place.function});
      }
    }
    const auto own = std::ranges::find_if(places, &SourceLine::is_own);
    if (own == places.end())
      return printable(fmt::format("{}at 0x{:08X} in {}", indent, pcs[0],
                                   build_.symbols().lines_at(pcs[0])[0].function)) +
             '\n';
    std::string text = line(fmt::format("{}at ", indent), *own);
    if (own != places.begin()) text += line(fmt::format("{}   through ", indent), places[0]);
    for (const SourceLine& caller : std::span(own + 1, places.end())) {
      if (caller.is_own() || &caller != &places.back())
        text += line(fmt::format("{}   from ", indent), caller);
    }
    return text;
  }

  // Says why some sources have no text.
  std::string notes() const {
    std::string notes;
    for (const auto& [file, text] : texts_) {
      if (text.why_missing.empty()) continue;
      notes += printable(fmt::format("note: {} is not quoted, as {}",
                                     build_.sources().path_of(file), text.why_missing)) +
               '\n';
    }
    return notes;
  }

 private:
  const observe::Build& build_;
  std::map<std::string, observe::SourceTree::Text> texts_;
};

std::string change_of(const NamedValue& value, const observe::Write& write) {
  using enum observe::Write::Means;
  const std::string_view means = write.means == dma           ? ", by a DMA"
                                 : write.means == in_register ? ", in a register"
                                                              : "";
  if (write.from == write.to)
    return printable(fmt::format("{} to {} again{}", value.name, value.text(write.to), means));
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

std::string standing_text(const observe::Build& build,
                          std::span<const FirstDifference::Standing> all) {
  if (all.empty()) return "";
  std::vector<std::vector<std::string>> rows{{"", "old", "now", "declared"}};
  for (const auto& [name, values, place] : all.first(std::min(all.size(), most_rows)))
    rows.push_back({name, values[0], values[1],
                    fmt::format("{}:{}", build.sources().path_of(place.file), place.line)});
  return "These differ from the start:\n" + table_text(rows, all.size() + 1 - rows.size()) + '\n';
}

std::string differing_text(const FirstDifference& found) {
  std::vector<std::vector<std::string>> rows{{"", "old", "now"}};
  for (std::size_t i = 0; i < std::min(found.values[1].size(), most_rows); ++i) {
    rows.push_back({found.values[1][i].name, found.values[0][i].text(found.writes[0].after[i].raw),
                    found.values[1][i].text(found.writes[1].after[i].raw)});
  }
  return table_text(rows, found.differing + 1 - rows.size());
}

// Returns each side's writes from the first that the other does not make.
std::array<std::vector<observe::Write>, 2> unshared_writes(const FirstDifference& found) {
  std::array<std::vector<observe::Write>, 2> unshared;
  for (std::size_t side = 0; side < 2; ++side) {
    std::map<std::size_t, std::vector<const observe::Write*>> others;
    for (const observe::Write& write : found.writes[1 - side].writes) {
      if (write.from != write.to) others[write.watch].push_back(&write);
    }
    std::map<std::size_t, std::size_t> shared;  // SIZE_MAX once a value's writes have parted
    for (const observe::Write& write : found.writes[side].writes) {
      std::size_t& count = shared[write.watch];
      const auto& theirs = others[write.watch];
      const bool is_shared = count < theirs.size() && theirs[count]->to == write.to &&
                             theirs[count]->from == write.from;
      if (is_shared) {
        ++count;
      } else if (write.from != write.to) {
        count = SIZE_MAX;
      }
      if (!is_shared) unshared[side].push_back(write);
    }
  }
  return unshared;
}

std::string lone_lines_text(PlaceWriter& places, std::span<const LoneLines> groups) {
  constexpr std::size_t most_groups = 6, most_lines = 4;
  std::string text;
  for (const LoneLines& group : groups.first(std::min(groups.size(), most_groups))) {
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
  const std::string player =
      build.game()->traits().player_count > 1 ? fmt::format(", for player {}", found.seat + 1) : "";
  if (found.faults[0] && found.faults[1]) return "No value differs before both builds stop.\n";
  if (found.frame > 0)
    return fmt::format("The builds first differ on frame {}{}:\n", found.frame, player);
  return fmt::format(
      "The builds first differ in the set-up, {} before frame 1{}; --at 1 looks past it:\n",
      counted(1 - found.frame, "frame"), player);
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
  constexpr std::size_t most_writes = 12;
  std::string text = standing_text(builds[1], found.standing);
  if (!found.is_found()) {
    text += fmt::format("{} of the {} that the builds share differs on any frame.\n",
                        found.standing.empty() ? "None" : "No other",
                        counted(found.variables_compared, "value"));
  } else {
    text += headline_of(builds[1], found) + (found.differing > 0 ? differing_text(found) : "");
  }
  std::array places{PlaceWriter(builds[0]), PlaceWriter(builds[1])};
  const std::array<std::string, 2> names{printable_path(builds[0].symbols().image().file()),
                                         "this build"};
  const auto writes = unshared_writes(found);
  for (const std::size_t side : {1, 0}) {
    if (const auto& fault = found.faults[side])
      text += fmt::format("\nIn {}, {}", names[side], fault_text(places[side], *fault));
    if (found.differing == 0) continue;
    const auto told = std::span(writes[side]).first(std::min(writes[side].size(), most_writes));
    text += fmt::format("\nWritten in {}:\n{}", names[side],
                        writes_text(places[side], "  ", found.values[side], told));
    if (told.size() < writes[side].size())
      text += fmt::format("  and {}\n", counted(writes[side].size() - told.size(), "more write"));
    if (const std::size_t alike = found.writes[side].writes.size() - writes[side].size(); alike > 0)
      text += fmt::format("  and before that, {} that both builds make\n", counted(alike, "write"));
    text += unwritten_text("  ", found.values[side], found.writes[side]);
  }
  for (const std::size_t side : {1, 0}) {
    if (!found.lone_lines[side].empty())
      text += fmt::format("\nRun only in {}:\n{}", names[side],
                          lone_lines_text(places[side], found.lone_lines[side]));
  }
  if (found.is_found() && found.lone_lines[0].empty() && found.lone_lines[1].empty())
    text += "\nBoth builds run the same lines on that frame.\n";
  if (!found.following_time.empty()) {
    const std::vector<std::string_view> paths(found.following_time.begin(),
                                              found.following_time.end());
    text +=
        fmt::format("\nLeft out, as they follow time: {}\n", printable(listed(paths, most_rows)));
  }
  return text + places[1].notes();
}

}  // namespace framelock::inspect
