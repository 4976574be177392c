#pragma once

// Works out what each tile and object of a map means.

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "tools/maps/area.h"
#include "tools/maps/map.h"
#include "tools/maps/marker.h"

namespace framelock::maps {

// All the tiles of one layer that mean the same.
struct TileUse {
  const Tileset* tileset = nullptr;
  const Tile* tile = nullptr;
  std::uint32_t id = 0;  // of one of them
  std::size_t count = 0;
  Area bounds = {};  // in the layer's tiles
  Meaning meaning = {};
};

struct LayerUse {
  // A key is a tileset, a tile's entry in it or -1, and what marks.toml says of its number.
  using Key = std::tuple<std::int64_t, std::int64_t, std::uint64_t>;

  const Layer* layer = nullptr;
  Meaning meaning = {};
  std::map<Key, TileUse> tiles = {};
  std::vector<Meaning> objects = {};  // one for each of the layer's objects

  bool any_tile(const auto& test) const {
    return std::ranges::any_of(tiles, [&](const auto& entry) { return test(entry.second); });
  }
};

class TileUsage {
 public:
  TileUsage(const Map& map, const MarksFile& marks);

  const std::vector<LayerUse>& layers() const { return layers_; }
  std::vector<std::string> notes() const { return marker_.notes(); }
  std::vector<const Rule*> unmatched_rules() const { return marker_.unmatched_rules(); }

  // Returns whether `test(meaning)` holds for any tile or object.
  bool any(const std::function<bool(const Meaning&)>& test) const;

  // Calls `visit(site, placed, use)` for each tile for which `is_wanted(use)` holds.
  void for_each_use(const LayerUse& layer, const auto& is_wanted, const auto& visit) const {
    if (!layer.any_tile(is_wanted)) return;
    const auto find = [&](std::uint32_t id) { return &layer.tiles.at(key_of(id)); };
    walk(*layer.layer, find, [&](const Site& site, Placed placed, const TileUse& use) {
      if (is_wanted(use)) visit(site, placed, use);
    });
  }

 private:
  // A layer has many tiles of few kinds, so `find` is asked seldom.
  void walk(const Layer& layer, const auto& find, const auto& visit) const {
    std::array<std::pair<std::uint32_t, decltype(find(0))>, 256> recent{};
    for_each_tile(map_, layer, [&](const Site& site, Placed placed) {
      auto& [id, use] = recent[placed.id() % recent.size()];
      if (id != placed.id()) {
        id = placed.id();
        use = find(id);
      }
      visit(site, placed, *use);
    });
  }

  LayerUse::Key key_of(std::uint32_t id) const;
  void count_tiles(LayerUse& layer);
  void learn_proper_names();
  void mark(LayerUse& uses);
  void guess_by_layer_name();
  void guess_by_shapes();

  const Map& map_;
  Marker marker_;
  std::vector<LayerUse> layers_;
};

}  // namespace framelock::maps
