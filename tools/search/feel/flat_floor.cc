#include "tools/search/feel/flat_floor.h"

#include "tools/base/text.h"

namespace framelock::search {
namespace {

formats::LevelFile flat_level(int rows_above) {
  formats::LevelFile level{"floor", sim::max_level_side, rows_above + 1};
  level.cells.resize(std::size_t{sim::max_level_side} * rows_above);
  level.cells.insert(level.cells.end(), sim::max_level_side,
                     static_cast<std::uint8_t>(sim::Tile::solid));
  level.starts[0] = {floor_margin, static_cast<double>(rows_above * sim::tile_size)};
  return level;
}

}  // namespace

machines::GamePointer on_flat_floor(const sim::Tuning& tuning, machines::Loader& loader) {
  return loader.open({formats::OwnedPack(flat_level(0), {.tuning = tuning})});
}

machines::GamePointer on_flat_floor(const std::filesystem::path& game_file,
                                    machines::Loader& loader) {
  // A user's core may take the top of the level for a ceiling.
  constexpr int headroom = 200;  // tiles
  return loader.open({.game_path = game_file}, flat_level(headroom));
}

machines::GamePointer on_flat_floor(const formats::Provenance& source,
                                    const std::filesystem::path& game_file) {
  const bool is_own = source.model == formats::own_game;
  std::vector<formats::Override> values;
  for (const auto& [key, value] : source.values) {
    // A model's key that follows another has that one's name for its value.
    if (is_own || parse_number(value)) values.push_back({{source.model, key}, value});
  }
  machines::Loader loader(values);
  return is_own ? on_flat_floor(game_file, loader)
                : on_flat_floor(sim::Tuning::defaults(formats::find_model(source.model)), loader);
}

}  // namespace framelock::search
