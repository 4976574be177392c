#include "tools/formats/level.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "tools/formats/line_reader.h"
#include "tools/formats/text.h"

namespace framelock::formats {
namespace {

using sim::Tile;
using sim::tile_size;

// The first symbol of each tile is the one that is written.
constexpr std::array<std::pair<char, Tile>, 8> legend{{{'.', Tile::empty},
                                                       {'#', Tile::solid},
                                                       {'-', Tile::one_way},
                                                       {'^', Tile::hazard},
                                                       {'G', Tile::goal},
                                                       {'=', Tile::pen},
                                                       {' ', Tile::empty},
                                                       {'g', Tile::goal}}};

struct Square {
  std::int32_t column = 0;
  std::int32_t row = 0;

  bool operator==(const Square&) const = default;
  Start bottom_centre(std::size_t line = 1) const {
    return {(column + 0.5) * tile_size, (row + 1.0) * tile_size, line};
  }
};

Square square_of(const Start& start) {
  return {static_cast<std::int32_t>(std::floor(start.x / tile_size)),
          static_cast<std::int32_t>(std::ceil(start.y / tile_size)) - 1};
}

bool can_mark(const sim::Level& level, const Starts& starts, std::size_t seat) {
  if (!starts[seat]) return false;
  const Square square = square_of(*starts[seat]);
  const auto shares_square = [&](const auto& other) {
    return other && square_of(*other) == square;
  };
  return square.row >= 0 && square.row < level.height &&
         level.at(square.column, square.row) == Tile::empty &&
         std::none_of(starts.begin(), starts.begin() + seat, shares_square);
}

struct Row {
  std::string symbols;        // without trailing blanks
  std::size_t typed_width{};  // with them
  std::size_t line{};
};

void check_comment(std::string_view comment) {
  if (equal_ignoring_case(take_word(comment), "framelock") &&
      equal_ignoring_case(take_word(comment), "level") && parse_integer(comment)) {
    check_version("level", comment, level_version);
  }
}

std::vector<Row> read_rows(LineReader& lines) {
  std::vector<Row> rows;
  std::size_t width = 1;
  std::size_t first_drawn = 0;  // from 1
  while (const auto line = lines.next()) {
    const std::size_t comment = line->find(';');
    const std::string_view symbols = trim_end(line->substr(0, comment));
    if (comment != std::string_view::npos) {
      lines.here([&] { check_comment(line->substr(comment + 1)); });
      if (symbols.empty()) continue;
    }
    rows.push_back({std::string(symbols), line->size(), lines.number()});
    if (!symbols.empty()) {
      if (first_drawn == 0) first_drawn = rows.size();
      width = std::max(width, symbols.size());
      lines.here([&] {
        check_level_size(static_cast<std::int64_t>(width),
                         static_cast<std::int64_t>(rows.size() - first_drawn + 1));
      });
    }
    if (rows.size() > std::size_t{2} * sim::max_level_side) lines.fail("too many blank lines");
  }
  if (first_drawn == 0) lines.fail("the level has no tiles");

  // Blank lines round the picture are no part of it, but a full row of spaces is.
  const auto is_drawn = [&](const Row& row) {
    return !row.symbols.empty() || row.typed_width >= width;
  };
  rows.erase(std::find_if(rows.rbegin(), rows.rend(), is_drawn).base(), rows.end());
  rows.erase(rows.begin(), std::find_if(rows.begin(), rows.end(), is_drawn));
  return rows;
}

void place(LevelFile& level, Square square, const Row& row) {
  const auto column = static_cast<std::size_t>(square.column);
  const char symbol = row.symbols[column];
  const auto* entry = std::ranges::find(legend, symbol, &std::pair<char, Tile>::first);
  if (entry != legend.end()) {
    level.cells[square.row * level.width + square.column] =
        static_cast<std::uint8_t>(entry->second);
  } else if (symbol >= '1' && symbol < '1' + sim::max_players) {
    auto& start = level.starts[symbol - '1'];
    if (start) throw InputError(fmt::format("start {} is already on line {}", symbol, start->line));
    start = square.bottom_centre(row.line);
  } else if (symbol == '\t') {
    throw InputError(
        fmt::format("the tab in column {} could be any number of tiles; use dots", column + 1));
  } else {
    throw InputError(fmt::format("column {} holds {}, which is no tile; use . # - ^ G = or 1 to 4",
                                 column + 1, quote(row.symbols.substr(column, 1))));
  }
}

}  // namespace

Start Start::checked(double x, double y, std::size_t line) {
  constexpr double farthest = 2.0 * sim::max_level_side * tile_size;
  if (!(std::abs(x) <= farthest && std::abs(y) <= farthest)) {
    throw InputError(fmt::format("the start at {} {} is outside the level", x, y));
  }
  return {x, y, line};
}

std::string format_starts(const Starts& starts) {
  std::string text;
  for (const auto& start : starts) {
    if (start) text += fmt::format("{}{} {}", text.empty() ? "" : " | ", start->x, start->y);
  }
  return text;
}

void check_level_size(std::int64_t width, std::int64_t height) {
  if (!sim::is_allowed_size(width, height)) {
    throw InputError(fmt::format(
        "the level is {} by {} tiles of 8 px; the limits are 1 to {} a side and {} in all", width,
        height, sim::max_level_side, sim::max_level_tiles));
  }
}

LevelFile parse_level(std::istream& text, const std::filesystem::path& path) {
  LineReader lines(text, path);
  const std::vector<Row> rows = read_rows(lines);
  LevelFile level{.path = path, .height = static_cast<std::int32_t>(rows.size())};
  for (const Row& row : rows) {
    level.width = std::max(level.width, static_cast<std::int32_t>(row.symbols.size()));
  }
  lines.here([&] { check_level_size(level.width, level.height); });
  level.cells.resize(static_cast<std::size_t>(level.width) * rows.size());
  for (std::int32_t y = 0; y < level.height; ++y) {
    const Row& row = rows[y];
    at_line(path, row.line, [&] {
      for (std::int32_t x = 0; x < std::ssize(row.symbols); ++x) place(level, {x, y}, row);
    });
  }
  return level;
}

std::string format_level(const sim::Level& level, const Starts& starts) {
  std::string text;
  for (std::int32_t row = 0; row < level.height; ++row) {
    for (std::int32_t column = 0; column < level.width; ++column) {
      text +=
          std::ranges::find(legend, level.at(column, row), &std::pair<char, Tile>::second)->first;
    }
    text += '\n';
  }
  for (std::size_t seat = 0; seat < starts.size(); ++seat) {
    if (!can_mark(level, starts, seat)) continue;
    const Square square = square_of(*starts[seat]);
    text[square.row * (level.width + 1) + square.column] = static_cast<char>('1' + seat);
  }
  return text;
}

bool is_marked_exactly(const sim::Level& level, const Starts& starts, std::size_t seat) {
  if (!can_mark(level, starts, seat)) return false;
  const Start marked = square_of(*starts[seat]).bottom_centre();
  return marked.x == starts[seat]->x && marked.y == starts[seat]->y;
}

}  // namespace framelock::formats
