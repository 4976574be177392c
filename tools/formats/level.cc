#include "tools/formats/level.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "sim/core/framelock_core.h"
#include "tools/base/line_reader.h"
#include "tools/base/text.h"

namespace framelock::formats {
namespace {

using sim::Tile;
using sim::tile_size;

struct Glyph {
  char letter = '.';
  std::uint8_t tile = FRAMELOCK_EMPTY;
  std::string_view object = {};  // the kind that stands in it

  // Only the platformer model and cores have these.
  bool is_extended() const { return tile > FRAMELOCK_PEN || !object.empty(); }
};

// The first symbol of each tile is the one that is written.
constexpr auto legend = std::to_array<Glyph>({
    {'.', FRAMELOCK_EMPTY},
    {'#', FRAMELOCK_SOLID},
    {'-', FRAMELOCK_ONE_WAY},
    {'^', FRAMELOCK_HAZARD},
    {'G', FRAMELOCK_GOAL},
    {'=', FRAMELOCK_PEN},
    {' ', FRAMELOCK_EMPTY},
    {'g', FRAMELOCK_GOAL},
    {'/', FRAMELOCK_RISE},
    {'\\', FRAMELOCK_FALL},
    {'(', FRAMELOCK_RISE_LOW},
    {'[', FRAMELOCK_RISE_HIGH},
    {']', FRAMELOCK_FALL_HIGH},
    {')', FRAMELOCK_FALL_LOW},
    {'H', FRAMELOCK_LADDER},
    {'S', FRAMELOCK_SPRING},
    {'o', FRAMELOCK_EMPTY, FRAMELOCK_KIND_COIN},
    {'C', FRAMELOCK_EMPTY, FRAMELOCK_KIND_CHECKPOINT},
    {'e', FRAMELOCK_EMPTY, FRAMELOCK_KIND_ENEMY},
});

constexpr std::string_view platform_word = "platform";
constexpr std::size_t max_platform_corners = 65'536;  // in a whole level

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

void note_extended(LevelFile& level, std::size_t line, std::size_t column, std::string_view text) {
  if (!level.first_extended || line < level.first_extended->line) {
    level.first_extended = {line, column, std::string(text)};
  }
}

// Parses the text after the word `platform`, such as "3 at 13 2 to 13 0".
LevelObject parse_platform(std::string_view text) {
  const auto fail = [](std::string_view wanted, std::string_view found) {
    throw InputError(
        fmt::format("a platform needs {} in place of {}; it is like: platform 3 at 13 2 to 20 2",
                    wanted, found.empty() ? "the end of the line" : quote(found)));
  };
  const auto take_pixels = [&](std::string_view wanted, double least) {
    const std::string_view word = take_word(text);
    const double tiles = parse_number(word).value_or(NAN);
    if (!(tiles >= least && tiles <= sim::max_level_side)) fail(wanted, word);
    return tiles * tile_size;
  };
  LevelObject platform{
      FRAMELOCK_KIND_PLATFORM, {}, take_pixels("a width", 1.0 / tile_size), tile_size};
  do {
    const std::string_view link = platform.path.empty() ? "at" : "to";
    if (const auto word = take_word(text); !equal_ignoring_case(word, link))
      fail(quote(link), word);
    platform.path.push_back({take_pixels("a column", -sim::max_level_side),
                             take_pixels("a row", -sim::max_level_side)});
  } while (!trim(text).empty());
  platform.top_left = platform.path.front();
  return platform;
}

std::string format_platform(const LevelObject& platform) {
  const auto [left, top] = platform.top_left;
  std::string text = fmt::format("{} {} at {} {}", platform_word, platform.width / tile_size,
                                 left / tile_size, top / tile_size);
  for (std::size_t i = 1; i < platform.path.size(); ++i) {
    text += fmt::format(" to {} {}", (left + platform.path[i][0] - platform.path[0][0]) / tile_size,
                        (top + platform.path[i][1] - platform.path[0][1]) / tile_size);
  }
  return text + '\n';
}

// Returns the rows of tiles, and adds the platforms to `level`.
std::vector<Row> read_rows(LineReader& lines, LevelFile& level) {
  std::vector<Row> rows;
  std::size_t corners = 0;
  std::size_t width = 1;
  std::size_t first_drawn = 0;  // from 1
  while (const auto line = lines.next()) {
    const std::size_t comment = line->find(';');
    const std::string_view symbols = trim_end(line->substr(0, comment));
    if (comment != std::string_view::npos) {
      lines.here([&] { check_comment(line->substr(comment + 1)); });
      if (symbols.empty()) continue;
    }
    if (std::string_view rest = symbols; equal_ignoring_case(take_word(rest), platform_word)) {
      lines.here([&] { level.objects.push_back(parse_platform(rest)); });
      corners += level.objects.back().path.size();
      if (corners > max_platform_corners) {
        lines.fail(fmt::format("the platforms have more than {} corners", max_platform_corners));
      }
      note_extended(level, lines.number(), symbols.size() - trim(symbols).size() + 1,
                    platform_word);
      continue;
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

void place_extended(LevelFile& level, Square square, const Row& row, const Glyph& symbol) {
  note_extended(level, row.line, square.column + std::size_t{1}, {&symbol.letter, 1});
  if (symbol.object.empty()) {
    if (level.rich_cells.empty()) level.rich_cells = level.cells;
    level.rich_cells[square.row * level.width + square.column] = symbol.tile;
  } else {
    if (level.objects.size() >= max_objects_from_tiles) {
      throw InputError(fmt::format("the level has more than {} objects", max_objects_from_tiles));
    }
    const LevelObject::Corner corner{1.0 * square.column * tile_size, 1.0 * square.row * tile_size};
    level.objects.push_back({std::string(symbol.object), corner, tile_size, tile_size});
  }
}

void place(LevelFile& level, Square square, const Row& row) {
  const auto column = static_cast<std::size_t>(square.column);
  const char symbol = row.symbols[column];
  const auto* entry = std::ranges::find(legend, symbol, &Glyph::letter);
  if (entry != legend.end()) {
    if (entry->is_extended()) return place_extended(level, square, row, *entry);
    const std::int32_t index = square.row * level.width + square.column;
    level.cells[index] = entry->tile;
    if (!level.rich_cells.empty()) level.rich_cells[index] = entry->tile;
  } else if (symbol >= '1' && symbol < '1' + sim::max_players) {
    auto& start = level.starts[symbol - '1'];
    if (start) throw InputError(fmt::format("start {} is already on line {}", symbol, start->line));
    start = square.bottom_centre(row.line);
  } else if (symbol == '\t') {
    throw InputError(
        fmt::format("the tab in column {} could be any number of tiles; use dots", column + 1));
  } else {
    throw InputError(
        fmt::format("column {} holds {}, which is no tile; use . # - ^ G = or 1 to 4, "
                    "and for the platformer model / \\ ( [ ] ) H S o C e",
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

std::int32_t nearest_pixel(double length) {
  constexpr double far = 1 << 30;
  return static_cast<std::int32_t>(std::lround(std::clamp(length, -far, far)));
}

std::string LevelFile::name() const {
  const LevelPath parts(path);
  return parts.part.size() > 1 ? parts.part.substr(1) : parts.file.stem().string();
}

void LevelFile::check_supported_by(const sim::Model& model) const {
  if (!first_extended) return;
  throw InputError(path, first_extended->line,
                   fmt::format("column {} holds {}, which the {} model does not have; play this "
                               "level with the tuning platformer",
                               first_extended->column, quote(first_extended->text), model.name));
}

std::string LevelFile::why_no_start() const {
  return fmt::format("the {}, or give the replay a 'start X Y' line",
                     is_map ? "map has no start; add a point named Player, put start = \"NAME\" or "
                              "start = [X, Y] in a marks.toml beside it"
                            : "level has no start; mark one with 1");
}

LevelPath::LevelPath(const std::filesystem::path& path) : file(path) {
  constexpr std::string_view joint = ".ldtk#";
  const std::string name = path.filename().string();
  if (const std::size_t at = lowered(name).find(joint); at != std::string::npos) {
    file.replace_filename(name.substr(0, at + joint.size() - 1));
    part = name.substr(at + joint.size() - 1);
  }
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
  LevelFile level{.path = path};
  const std::vector<Row> rows = read_rows(lines, level);
  level.height = static_cast<std::int32_t>(rows.size());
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
      const auto tile = static_cast<std::uint8_t>(level.at(column, row));
      text += std::ranges::find(legend, tile, &Glyph::tile)->letter;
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

std::string format_level(const LevelFile& level) {
  std::string picture = format_level(level.rich_view(), level.starts);
  std::string platforms;
  for (const LevelObject& object : level.objects) {
    if (object.kind == FRAMELOCK_KIND_PLATFORM) platforms += format_platform(object);
    const auto* symbol = std::ranges::find(legend, object.kind, &Glyph::object);
    if (object.kind.empty() || symbol == legend.end()) continue;
    // A coin floats, and the others stand.
    const double depth = object.kind == FRAMELOCK_KIND_COIN ? object.height / 2 : object.height;
    const Start foot{object.top_left[0] + object.width / 2, object.top_left[1] + depth};
    if (foot.x >= 0 && foot.x < level.width * tile_size && foot.y > 0 &&
        foot.y <= level.height * tile_size) {
      const Square square = square_of(foot);
      char& letter = picture[std::max(square.row, 0) * (level.width + 1) + square.column];
      if (letter == '.') letter = symbol->letter;
    }
  }
  return picture + platforms;
}

bool is_marked_exactly(const sim::Level& level, const Starts& starts, std::size_t seat) {
  if (!can_mark(level, starts, seat)) return false;
  const Start marked = square_of(*starts[seat]).bottom_centre();
  return marked.x == starts[seat]->x && marked.y == starts[seat]->y;
}

}  // namespace framelock::formats
