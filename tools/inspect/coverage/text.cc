#include <fmt/core.h>

#include <algorithm>

#include "tools/base/text.h"
#include "tools/gba/symbols/names.h"
#include "tools/inspect/coverage/formats.h"
#include "tools/inspect/suite/layout.h"
#include "tools/verify/review/tables.h"

namespace framelock::inspect {
namespace {

std::string cell_of(const Share& share) {
  return share.all == 0 ? "-" : fmt::format("{}/{} {:>6}", share.run, share.all, share.percent());
}

Table files_table(const Coverage& coverage) {
  Table table{
      "Run, by file", "", {{"File"}, {"Lines", false}, {"Branches", false}, {"Functions", false}}};
  for (const auto& [path, file] : coverage.files) {
    const Coverage::Totals totals = coverage.totals(file);
    table.rows.push_back({printable(path), cell_of(totals.lines), cell_of(totals.branches),
                          cell_of(totals.functions)});
  }
  align_right(table, 1, 3);
  return table;
}

std::string place_of(const std::string& path, int line) {
  return fmt::format("{}:{}", printable(path), line);
}

std::vector<Table> tables_of(const Coverage& coverage) {
  Table missed{"Functions that no replay runs", "", {{"Place"}, {"Function"}}};
  for (const auto& [path, file] : coverage.files) {
    for (const auto& [line, function] : file.functions) {
      if (function.visits.empty())
        missed.rows.push_back({place_of(path, line), printable(function.name)});
    }
  }
  if (missed.rows.empty()) return {files_table(coverage)};
  return {files_table(coverage), missed};
}

std::string totals_of(const Coverage& coverage) {
  const auto [lines, branches, functions, setup_lines] = coverage.totals();
  const auto part = [](const Share& share, std::string_view noun) {
    return fmt::format("{} of {} {}{}", share.run, share.all, noun,
                       share.all == 0 ? "" : fmt::format(" ({})", share.percent()));
  };
  std::string text =
      fmt::format("{}: {}, {}, {}\n", counted(coverage.replay_count(), "replay"),
                  part(lines, "lines"), part(branches, "branches"), part(functions, "functions"));
  if (setup_lines > 0)
    text += fmt::format("Only start-up or a set-up runs {} of those lines.\n", setup_lines);
  return text;
}

std::string list_visits(const Coverage& coverage, const std::string& subject,
                        std::span<const Coverage::Visit> visits) {
  if (visits.empty()) return fmt::format("No replay runs {}\n", subject);
  Table table{"These run", subject, {{"Replay"}, {"First on"}}};
  for (const auto& [index, frame, seat] : visits) {
    const Coverage::Play& play = coverage.plays[index];
    std::string when = frame == 0 ? "before frame 1" : fmt::format("frame {}", frame);
    if (play.player_count > 1) when += fmt::format(", player {}", seat + 1);
    table.rows.push_back({play.name(), when});
  }
  return review::to_text(table);
}

std::string describe_line(const Coverage& coverage, std::string_view name, std::int64_t number) {
  std::string text;
  const std::string end = "/" + std::filesystem::path(name).lexically_normal().string();
  for (const auto& [path, file] : coverage.files) {
    if (!("/" + path).ends_with(end) && file.built_name != name) continue;
    const auto wanted = static_cast<int>(std::clamp<std::int64_t>(number, 0, INT32_MAX));
    const auto line = file.lines.lower_bound(wanted);
    if (line == file.lines.end() || line->first != wanted) {
      throw InputError(
          fmt::format("{} has no code in this build; the {} line that has is {}",
                      place_of(path, wanted), line == file.lines.end() ? "last" : "next",
                      line == file.lines.end() ? file.lines.rbegin()->first : line->first));
    }
    text += list_visits(coverage, place_of(path, wanted), line->second.visits);
  }
  if (text.empty()) throw InputError(fmt::format("no file {} has code in this build", quote(name)));
  return text;
}

std::string describe_function(const Coverage& coverage, std::string_view name) {
  std::string text;
  std::vector<std::string> names;
  for (const auto& [path, file] : coverage.files) {
    for (const auto& [line, function] : file.functions) {
      names.push_back(function.name);
      if (!symbols::ends_with_scopes(function.name, name)) continue;
      text += list_visits(coverage,
                          fmt::format("{} at {}", printable(function.name), place_of(path, line)),
                          function.visits);
    }
  }
  if (!text.empty()) return text;
  throw InputError(
      fmt::format("no function {} has code in this build; {}", quote(name),
                  symbols::nearest_name(name, names, "give a FUNCTION or a FILE:LINE")));
}

}  // namespace

std::string to_text(const Coverage& coverage) {
  std::string text;
  for (const Table& table : tables_of(coverage)) text += review::to_text(table) + '\n';
  return text + totals_of(coverage);
}

std::string to_markdown(const Coverage& coverage) {
  std::vector<Table> tables = tables_of(coverage);
  if (!coverage.troubles.empty()) {
    Table& troubled = *tables.insert(tables.begin(), {"Not played to the end", "", {{"Replay"}}});
    for (const RomSuite::Trouble& trouble : coverage.troubles)
      troubled.rows.push_back({describe(trouble)});
  }
  const std::string head = "## framelock coverage\n\n" + totals_of(coverage);
  return head + review::to_markdown(tables, review::max_markdown_bytes - head.size());
}

std::string describe_visits(const Coverage& coverage, std::string_view place) {
  const std::size_t colon = place.rfind(':');
  const std::optional<std::int64_t> line =
      colon == place.npos ? std::nullopt : parse_integer(place.substr(colon + 1));
  return line ? describe_line(coverage, place.substr(0, colon), *line)
              : describe_function(coverage, place);
}

std::vector<std::string> source_warnings(const Coverage& coverage) {
  constexpr std::size_t most_named = 3;
  std::map<std::string, std::vector<std::string_view>> by_reason;
  for (const auto& [path, file] : coverage.files) {
    const std::string reason = file.sources->read(file.built_name).why_missing;
    if (!reason.empty()) by_reason[reason].push_back(path);
  }
  std::vector<std::string> warnings;
  warnings.reserve(by_reason.size());
  for (const auto& [reason, paths] : by_reason) {
    warnings.push_back(printable(fmt::format("{}: {}; lines are numbered as they were built",
                                             listed(paths, most_named), reason)));
  }
  return warnings;
}

}  // namespace framelock::inspect
