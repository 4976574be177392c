#include "tools/maps/tile_usage.h"

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::maps {
namespace {

void take_for_solid(Meaning& meaning, std::string reason) {
  if (meaning.is_open() && !meaning.is_not_solid) {
    meaning.plain = Evidence{{Mark::solid}, Evidence::By::guess, std::move(reason)};
  }
}

// Returns whether the object has anything that a body could stand on.
bool has_extent(const Object& object) {
  return object.shape.form != Form::point && object.shape.form != Form::text;
}

Meaning meaning_of_layer(Marker& marker, const Layer& layer) {
  Meaning meaning = marker.meaning_of(layer.labels, Thing::layer);
  for (std::optional<Evidence>* evidence : {&meaning.plain, &meaning.rich}) {
    if (*evidence && (*evidence)->by != Evidence::By::rule)
      (*evidence)->reason += " of " + layer_named(layer);
  }
  return meaning;
}

}  // namespace

TileUsage::TileUsage(const Map& map, const MarksFile& marks)
    : map_(map), marker_(marks, map.takes_plurals) {
  Quota uses{250'000, "the layers hold more than {} kinds of tile"};
  for (const Layer& layer : map.layers) {
    count_tiles(layers_.emplace_back(LayerUse{&layer}));
    at_line(map.path, layer.line, [&] { uses.spend(layers_.back().tiles.size()); });
  }
  learn_proper_names();
  for (LayerUse& layer : layers_) mark(layer);

  const auto is_solid = [](const Meaning& meaning) { return meaning.is(Mark::solid); };
  if (!any(is_solid)) guess_by_layer_name();
  if (!any(is_solid)) guess_by_shapes();
}

bool TileUsage::any(const std::function<bool(const Meaning&)>& test) const {
  return std::ranges::any_of(layers_, [&](const LayerUse& layer) {
    return std::ranges::any_of(layer.objects, test) ||
           layer.any_tile([&](const TileUse& use) { return test(use.meaning); });
  });
}

LayerUse::Key TileUsage::key_of(std::uint32_t id) const {
  const Tileset& tileset = map_.tileset_of(id);
  return {tileset.first_id, tileset.tiles.contains(id - tileset.first_id) ? id : std::int64_t{-1},
          marker_.marks_by_number(tileset.number_of(id)).to_ullong()};
}

void TileUsage::count_tiles(LayerUse& layer) {
  const auto find = [&](std::uint32_t id) {
    const Tileset& tileset = map_.tileset_of(id);
    marker_.note_number(tileset.number_of(id));
    const auto [entry, is_new] = layer.tiles.try_emplace(key_of(id));
    if (is_new) entry->second = {&tileset, &tileset.tile(id), id};
    return &entry->second;
  };
  walk(*layer.layer, find, [](const Site& site, Placed, TileUse& use) {
    use.bounds.include({site.column, site.row, site.column + 1, site.row + 1});
    ++use.count;
  });
}

// A tileset is shared between maps, so even the names of its unused tiles count. An unused `solid`
// does not count, since that would leave the map with no ground.
void TileUsage::learn_proper_names() {
  for (const Tileset& tileset : map_.tilesets) {
    for (const auto& [id, tile] : tileset.tiles) {
      marker_.forbid_synonyms(marker_.proper_names(tile.labels, Thing::tile)
                                  .reset(static_cast<std::size_t>(Mark::solid)));
    }
  }
  const auto learn = [&](const Labels& labels, Thing thing) {
    marker_.forbid_synonyms(marker_.proper_names(labels, thing));
  };
  for (const LayerUse& layer : layers_) {
    learn(layer.layer->labels, Thing::layer);
    for (const auto& [key, use] : layer.tiles) learn(use.tile->labels, Thing::tile);
    for (const Object& object : layer.layer->objects) learn(object.labels, Thing::object);
  }
}

void TileUsage::mark(LayerUse& uses) {
  const Layer& layer = *uses.layer;
  uses.meaning = meaning_of_layer(marker_, layer);
  if (layer.group) uses.meaning = within(uses.meaning, layers_[*layer.group].meaning);

  const Thing thing = layer.holds_values ? Thing::value : Thing::tile;
  for (auto& [key, use] : uses.tiles) {
    const Labels& labels = use.tile->labels;
    use.meaning =
        within(marker_.meaning_of(labels, thing, use.tileset->number_of(use.id)), uses.meaning);
    if (layer.holds_values && is_ground_name(layer.labels.name)) {
      const std::string value = labels.name.empty() ? "" : "value " + quote(labels.name) + " in ";
      take_for_solid(use.meaning, value + layer_named(layer));
    }
  }
  for (const Object& object : layer.objects) {
    Meaning outer = uses.meaning;
    if (!has_extent(object) && (outer.is(Mark::solid) || outer.is(Mark::one_way))) outer = {};
    Meaning meaning =
        within(marker_.meaning_of(object.labels, Thing::object, object.tile_number), outer);
    if (object.shape.form == Form::text && !meaning.is(Mark::start)) meaning = {};
    uses.objects.push_back(std::move(meaning));
  }
}

void TileUsage::guess_by_layer_name() {
  for (LayerUse& uses : layers_) {
    const Layer& layer = *uses.layer;
    if (!is_ground_name(layer.labels.name)) continue;
    const std::string reason = "a guess from the name of " + layer_named(layer);
    for (auto& [key, use] : uses.tiles) take_for_solid(use.meaning, reason);
    for (std::size_t i = 0; i < layer.objects.size(); ++i) {
      if (has_extent(layer.objects[i])) take_for_solid(uses.objects[i], reason);
    }
  }
}

void TileUsage::guess_by_shapes() {
  for (LayerUse& uses : layers_) {
    const Layer& layer = *uses.layer;
    const std::string reason = "a guess from the collision shapes in " + layer_named(layer);
    for (auto& [key, use] : uses.tiles) {
      if (!use.tile->shapes.empty()) take_for_solid(use.meaning, reason);
    }
    for (std::size_t i = 0; i < layer.objects.size(); ++i) {
      if (!layer.objects[i].tile_shapes.empty()) take_for_solid(uses.objects[i], reason);
    }
  }
}

}  // namespace framelock::maps
