#include <zip.h>

#include <array>
#include <cstring>
#include <sstream>
#include <stdexcept>

#include "net/protocol/match.h"
#include "net/protocol/protocol.h"
#include "sim/engine/engine.h"
#include "tests/fuzz/targets.h"
#include "tests/support/scene.h"
#include "tools/base/file.h"
#include "tools/cartridge/art/aseprite.h"
#include "tools/cartridge/art/hero.h"
#include "tools/formats/cell.h"
#include "tools/formats/check.h"
#include "tools/formats/game_file.h"
#include "tools/formats/movies/movie.h"
#include "tools/formats/movies/sav.h"
#include "tools/formats/replay_text.h"
#include "tools/formats/trace_reader.h"
#include "tools/formats/trace_writer.h"
#include "tools/formats/tuning_file.h"
#include "tools/gba/symbols/path.h"
#include "tools/maps/convert.h"
#include "tools/maps/load_map.h"

namespace framelock::fuzz {
namespace {

using namespace formats;

void play(const OwnedPack& game) {
  const sim::Engine engine(game.rules());
  sim::AnyWorld world = engine.start(sim::max_players);
  testing::RandomPads pads(1);
  for (int frame = 0; frame < 40; ++frame) engine.tick(world, pads.next());
}

void play_level(const LevelFile& level) {
  format_level(level.view(), level.starts);
  format_level(level);
  play(OwnedPack(level, load_tuning("platformer")));
  if (!level.first_extended) play(OwnedPack(level, load_tuning("modern")));
}

void feed_replay(std::string_view bytes) {
  std::istringstream text{std::string(bytes)};
  static const Columns columns({{"x", Column::Kind::fraction, 65'536},
                                {"y", Column::Kind::float32},
                                {"deaths"},
                                {"status", Column::Kind::choice, 1, {{0, "playing"}, {1, "won"}}},
                                {"on_ground", Column::Kind::word}});
  const auto try_clause = [](const Clause& clause) {
    try {
      const BoundClause bound(clause, columns, sim::max_players);
      bound.shortfall({});
      bound.clause().text();
    } catch (const InputError&) {
      return;  // It may suit another game.
    }
  };
  InputSummary inputs;
  parse_replay(text, "a.replay", [&](const Step& step) {
    inputs.add(step);
    if (const auto* set = std::get_if<Set>(&step)) try_clause(set->assignment);
    if (const auto* expect = std::get_if<Expect>(&step)) {
      std::ranges::for_each(expect->condition.clauses, try_clause);
    }
  });
}

void feed_check(std::string_view bytes) {
  std::istringstream text{std::string(bytes)};
  for (const Claim& claim : parse_check(text, "a.check").claims) claim.text();
}

void feed_level(std::string_view bytes) {
  std::istringstream text{std::string(bytes)};
  play_level(parse_level(text, "a.level"));
}

void feed_map(std::string_view bytes, const char* name, const maps::MarksFile& marks = {}) {
  static const std::string tileset = read_file("tests/tools/maps/tiled/marks.tsx", 1 << 16);
  const maps::Map map = maps::read_map(
      name, [&](const auto& path) { return path == name ? std::string(bytes) : tileset; });
  play_level(maps::convert(map, marks).level);
  const auto has_image = [](const maps::Tileset& each) { return !each.image.empty(); };
  if (std::ranges::any_of(map.tilesets, has_image)) maps::scenery_of(map, marks);
}

void feed_marks(std::string_view bytes) {
  static const std::string map = read_file("tests/fuzz/seeds/shapes.tmx", 1 << 16);
  feed_map(map, "a.tmx", maps::parse_marks(bytes, "marks.toml"));
}

void feed_tuning(std::string_view bytes) {
  const sim::Tuning tuning = parse_tuning(bytes, "a.toml");
  if (parse_tuning(format_tuning(tuning), "b.toml") != tuning)
    throw std::logic_error("no round trip");
  std::istringstream level(".1..\n#^-G\n");
  play(OwnedPack(parse_level(level, "a.level"), {.tuning = tuning}));
}

// What a program prints, a golden holds: so each of its cells must read back from one.
void feed_program_csv(std::string_view bytes) {
  std::istringstream text{std::string(bytes)};
  TraceReader printed(text, "a.csv", TraceReader::Source::program);
  std::vector<Column> own;
  for (const std::string& name : printed.names()) own.push_back({name, Column::Kind::word});
  const Columns columns(own);
  RowFormatter format(columns);
  while (const Cells* cells = printed.next()) {
    const std::vector<std::string> words(cells->begin(), cells->end());
    std::vector<Value> row(first_game_column);
    for (const std::string& word : words) row.push_back({.word = &word});
    std::istringstream golden(format_trace_head({}, columns).append(format(row)));
    TraceReader kept(golden, "b.csv", TraceReader::Source::golden);
    if (kept.names() != columns.traced_names() ||
        !std::ranges::equal(std::span(*kept.next()).subspan(first_game_column), words)) {
      throw std::logic_error("no round trip");
    }
  }
}

void feed_trace(std::string_view bytes) {
  for (const auto source : {TraceReader::Source::unknown, TraceReader::Source::golden}) {
    std::istringstream text{std::string(bytes)};
    TraceReader trace(text, "a.csv", source);
    while (const Cells* cells = trace.next()) {
      for (const std::string_view cell : *cells) same_cell(cell, cells->front());
    }
  }
}

void feed_setup(std::string_view bytes) {
  std::istringstream text{std::string(bytes)};
  parse_setup(text, "a.replay", 2);
}

// With its checksum mended, as anyone could, so that the checks behind it are reached.
void feed_pack(std::string_view bytes) {
  std::vector<std::uint8_t> pack(bytes.begin(), bytes.end());
  if (pack.size() > 8) {
    const std::uint32_t checksum = sim::Hash{}.add_bytes(std::span(pack).subspan(8)).value();
    std::memcpy(&pack[4], &checksum, sizeof checksum);
  }
  play(OwnedPack::from_bytes(pack));
}

// Filled up to a save's size, which keeps the inputs short.
void feed_sav(std::string_view bytes) {
  std::string memory(bytes);
  memory.resize(sim::save_ram_size);
  // The game before lies at the far end.
  std::string turned(memory.size() - std::min(bytes.size(), memory.size()), '\0');
  parse_game_before(turned.append(bytes));
  parse_sav(memory, "a.sav");
}

std::string zip_of(std::string_view header, std::string_view log) {
  zip_source_t* memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(memory);
  zip_t* zip = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
  for (const auto& [name, text] : {std::pair("Header.txt", header), {"Input Log.txt", log}}) {
    const auto index =
        zip_file_add(zip, name, zip_source_buffer(zip, text.data(), text.size(), 0), 0);
    zip_set_file_compression(zip, index, ZIP_CM_STORE, 0);
  }
  zip_close(zip);
  std::string bytes(header.size() + log.size() + 1024, '\0');
  zip_source_open(memory);
  bytes.resize(zip_source_read(memory, bytes.data(), bytes.size()));
  zip_source_close(memory);
  zip_source_free(memory);
  return bytes;
}

// The two texts of a movie, which meet at "[Input]". The archive round them is minizip's to parse.
void feed_bk2(std::string_view bytes) {
  const std::size_t split = std::min(bytes.find("[Input]"), bytes.size());
  parse_bk2(zip_of(bytes.substr(0, split), bytes.substr(split)), "a.bk2");
}

void feed_match(std::string_view bytes) {
  try {
    play(OwnedPack::from_bytes(protocol::as_bytes(protocol::read_match(bytes).pack)));
  } catch (const protocol::MatchError& error) {
    throw InputError(error.what());
  }
}

void feed_aseprite(std::string_view bytes) { art::make_hero(art::decode_aseprite(bytes), {}); }

constexpr std::array targets{
    Target{"replay", feed_replay},
    Target{"check", feed_check},
    Target{"level", feed_level},
    Target{"tmx", [](std::string_view bytes) { feed_map(bytes, "a.tmx"); }},
    Target{"tmj", [](std::string_view bytes) { feed_map(bytes, "a.tmj"); }},
    Target{"ldtk", [](std::string_view bytes) { feed_map(bytes, "a.ldtk"); }},
    Target{"marks", feed_marks},
    Target{"aseprite", feed_aseprite},
    Target{"toml", feed_tuning},
    Target{"game", [](std::string_view bytes) { parse_game_file(bytes, "a.toml"); }},
    Target{"path", [](std::string_view bytes) { symbols::parse_path(bytes); }},
    Target{"setup", feed_setup},
    Target{"csv", feed_trace},
    Target{"printout", feed_program_csv},
    Target{"pack", feed_pack},
    Target{"sav", feed_sav},
    Target{"bk2-text", feed_bk2},
    Target{"vbm", [](std::string_view bytes) { parse_vbm(bytes, "a.vbm"); }},
    Target{"match", feed_match},
};

}  // namespace

std::span<const Target> file_targets() { return targets; }

}  // namespace framelock::fuzz
