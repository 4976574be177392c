#include "tools/search/reuse/forecast.h"

#include <algorithm>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/trace_reader.h"
#include "tools/verify/suite.h"

namespace framelock::search {
namespace {

// Follows one clause of the goal through a golden's rows.
struct GoldenClause {
  const formats::BoundClause& clause;
  const formats::Column& column;
  std::size_t cell = 0;
  bool is_clock = false;
  bool holds = false;

  void read(const formats::Cells& row) {
    using Kind = formats::Column::Kind;
    const std::string text(row[cell]);
    formats::Value value{formats::Value::unreadable};
    if (column.kind == Kind::word) {
      value = {0, &text};
    } else if (text != "-" || column.kind == Kind::buttons) {
      value = {column.nearest_raw(text)};
    }
    holds = clause.holds(value);
  }
};

Forecast read_forecast(formats::TraceReader& golden, const Goal& goal,
                       const formats::Columns& columns) {
  std::vector<GoldenClause> clauses;
  for (const formats::BoundClause& clause : goal.clauses()) {
    const formats::Column& column = columns[clause.subject().column];
    const auto cell = golden.find(column.name);
    if (!cell) return Forecast::may_win;
    clauses.push_back(
        {clause, column, *cell, column.name == "frame" || column.name == "won_frame"});
  }
  const auto player = golden.find("player"), status = golden.find("status");
  if (clauses.empty() && !status) return Forecast::may_win;

  Forecast best = Forecast::loses;
  while (const formats::Cells* row = golden.next()) {
    const std::int64_t seat = player ? parse_integer((*row)[*player]).value_or(1) - 1 : 0;
    const sim::Status now =
        status && seat == 0 ? machines::status_named((*row)[*status]) : sim::Status::playing;
    bool is_there = !clauses.empty() || now == sim::Status::won;
    bool is_on_time = true;
    for (GoldenClause& each : clauses) {
      if (std::cmp_equal(each.clause.subject().seat, seat)) each.read(*row);
      (each.is_clock ? is_on_time : is_there) &= each.holds;
    }
    if (is_there && is_on_time) return Forecast::wins;
    if (is_there) best = Forecast::may_win;
    if (now == sim::Status::dead) break;
  }
  return best;
}

// Returns the whole lines at the start of a golden, where its column names are, and at its end.
std::istringstream head_and_tail(std::ifstream& golden) {
  constexpr std::streamoff window = 2048;  // bytes
  const std::streamoff size = golden.seekg(0, std::ios::end).tellg();
  const auto read = [&](std::streamoff first, std::streamoff count) {
    std::string text(count, '\0');
    golden.seekg(first).read(text.data(), count);
    return text;
  };
  if (size <= 2 * window) return std::istringstream(read(0, std::max<std::streamoff>(size, 0)));
  const std::string head = read(0, window), tail = read(size - window, window);
  return std::istringstream(head.substr(0, head.rfind('\n') + 1) +
                            tail.substr(tail.find('\n') + 1));
}

Forecast forecast_of(const std::filesystem::path& replay, const Goal& goal,
                     const formats::Columns& columns, bool reads_all) try {
  const std::filesystem::path path = verify::golden_path(replay);
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
    return Forecast::may_win;
  const auto read = [&](std::istream&& text) {
    formats::TraceReader golden(text, path, formats::TraceReader::Source::golden);
    return read_forecast(golden, goal, columns);
  };
  std::ifstream file = open_file(path);
  return reads_all ? read(std::move(file)) : read(head_and_tail(file));
} catch (const InputError&) {
  return Forecast::may_win;
}

}  // namespace

Forecast forecast(const std::filesystem::path& replay, const Goal& goal,
                  const formats::Columns& columns) {
  return forecast_of(replay, goal, columns, /*reads_all=*/true);
}

bool ends_in_win(const std::filesystem::path& replay, const Goal& goal,
                 const formats::Columns& columns) {
  return forecast_of(replay, goal, columns, /*reads_all=*/false) == Forecast::wins;
}

}  // namespace framelock::search
