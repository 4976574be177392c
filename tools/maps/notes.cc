#include "tools/maps/notes.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "tools/base/text.h"
#include "tools/maps/rasterizer.h"

namespace framelock::maps {
namespace {

constexpr std::size_t max_listed = 16;

// Counts things by a description of them, and lists those in the order in which they were met.
class UseCount {
 public:
  void add(const std::string& what, std::size_t count, std::string_view noun) {
    const auto [entry, is_new] = counts_.try_emplace({what, noun});
    if (is_new) order_.push_back(entry);
    entry->second += count;
  }

  bool is_empty() const { return order_.empty(); }

  std::string text() const {
    std::string text;
    for (std::size_t i = 0; i < std::min(order_.size(), max_listed); ++i) {
      const auto& [key, count] = *order_[i];
      text += fmt::format("{}{} ({})", i == 0 ? "" : ", ", key.first, counted(count, key.second));
    }
    if (order_.size() > max_listed) text += fmt::format(" and {} more", order_.size() - max_listed);
    return text;
  }

 private:
  using Counts = std::map<std::pair<std::string, std::string_view>, std::size_t>;

  Counts counts_;
  std::vector<Counts::iterator> order_;
};

// Returns the label as a rule in marks.toml would give it, or "" if there is none.
std::string label_of(const Labels& labels, const Layer& layer) {
  if (layer.holds_values) return labels.name.empty() ? "" : "value " + quote(labels.name);
  if (!labels.classes.empty()) return "class " + quote(labels.classes.front());
  if (!labels.name.empty()) return "name " + quote(labels.name);
  for (const Property& property : labels.properties) {
    if (is_true(property.value) || property.value.empty())
      return "property " + quote(property.name);
  }
  return "";
}

struct UsageNotes {
  std::map<Mark, UseCount> taken;
  UseCount ignored_layers;
  UseCount ignored_labels;
  UseCount unknown_in_solid;

  explicit UsageNotes(const TileUsage& usage) {
    for (const LayerUse& uses : usage.layers()) {
      const Layer& layer = *uses.layer;
      for (const auto& [key, use] : uses.tiles) {
        add(use.meaning, use.tile->labels, layer, use.count, "tile");
        note_if_unknown(use.meaning, use.tile->labels, uses, use.count, "tile");
      }
      for (std::size_t i = 0; i < layer.objects.size(); ++i) {
        add(uses.objects[i], layer.objects[i].labels, layer, 1, "object");
        // An object's name seldom says what it does.
        Labels nameless = layer.objects[i].labels;
        nameless.name.clear();
        note_if_unknown(uses.objects[i], nameless, uses, 1, "object");
      }
    }
  }

  // Notes a solid tile that has a label of its own, since the game may treat it specially.
  void note_if_unknown(const Meaning& meaning, const Labels& labels, const LayerUse& uses,
                       std::size_t count, std::string_view noun) {
    if (!meaning.is(Mark::solid) || meaning.rich || uses.layer->holds_values) return;
    const std::optional<Evidence>& of_layer = uses.meaning.plain;
    const bool is_only_by_place = meaning.plain->by == Evidence::By::guess ||
                                  (of_layer && of_layer->reason == meaning.plain->reason);
    const std::string label = label_of(labels, *uses.layer);
    const bool is_known = !labels.classes.empty() && look_up(labels.classes.front(), true);
    if (is_only_by_place && !label.empty() && !is_known) unknown_in_solid.add(label, count, noun);
  }

  void add(const Meaning& meaning, const Labels& labels, const Layer& layer, std::size_t count,
           std::string_view noun) {
    for (const auto* evidence : {&meaning.plain, &meaning.rich}) {
      if (*evidence && (*evidence)->mark() != Mark::start) {
        taken[(*evidence)->mark()].add((*evidence)->reason, count, noun);
      }
    }
    if (meaning.plain || meaning.rich) return;
    ignored_layers.add(layer_named(layer), count, noun);
    const std::string label = label_of(labels, layer);
    if (!label.empty()) ignored_labels.add(label, count, noun);
  }
};

bool fills_its_tile(const Shape& shape) {
  const Box box = Box::around(shape.corners);
  return shape.form == Form::box && box.top_left == Point{} && box.size == Point{1, 1};
}

void note_tiles(std::set<std::string>& notes, UseCount& shaped, const LayerUse& uses) {
  const Layer& layer = *uses.layer;
  for (const auto& [key, use] : uses.tiles) {
    const std::vector<Shape>& shapes = use.tile->shapes;
    const bool is_as_shaped = use.meaning.plain && std::ranges::any_of(shapes, fills_its_tile);
    if (!shapes.empty() && !is_as_shaped && !use.meaning.is(Mark::slope)) {
      shaped.add(layer_named(layer), use.count, "tile");
    }
    if (!use.meaning.makes_tiles()) continue;
    const Tileset& tileset = *use.tileset;
    const Point size = tileset.size_of(*use.tile);
    if (size != layer.tile_size && !tileset.fits_grid) {
      notes.insert(fmt::format(
          "tileset {} has tiles of {} by {} px; each is read as its {} by {} px cell of the grid",
          quote(tileset.name), size.x, size.y, layer.tile_size.x, layer.tile_size.y));
    }
    if (tileset.offset != Point{}) {
      notes.insert(
          fmt::format("tileset {} is drawn at an offset of {} {} px; its tiles are read by the "
                      "grid, without it",
                      quote(tileset.name), tileset.offset.x, tileset.offset.y));
    }
  }
}

std::vector<std::string> notes_on_rounding(const TileUsage& usage, const Scale& scale,
                                           const Area& level) {
  std::set<std::string> remarks;
  UseCount shaped;
  UseCount outside;
  for (const LayerUse& uses : usage.layers()) {
    const Layer& layer = *uses.layer;
    note_tiles(remarks, shaped, uses);
    const auto is_painted = [](const TileUse& use) { return use.meaning.makes_tiles(); };
    if (!scale.is_on_grid(layer) && uses.any_tile(is_painted)) {
      remarks.insert(fmt::format("layer {} has an offset of {} {} px, and is moved to the grid",
                                 quote(layer.labels.name), layer.offset.x, layer.offset.y));
    }
    for (std::size_t i = 0; i < layer.objects.size(); ++i) {
      if (uses.objects[i].makes_tiles() &&
          area_of(scale(layer.objects[i].shape)).clipped(level).is_empty()) {
        outside.add(layer_named(layer), 1, "object");
      }
    }
  }
  std::vector<std::string> notes(remarks.begin(), remarks.end());
  notes.resize(std::min(notes.size(), max_listed));
  if (!shaped.is_empty()) {
    notes.push_back("collision shapes are unused, except as slopes for the platformer model: " +
                    shaped.text());
  }
  if (!outside.is_empty()) notes.push_back("ignored, as outside the map: " + outside.text());
  return notes;
}

}  // namespace

std::vector<std::string> describe(const TileUsage& usage, const Scale& scale, const Area& level) {
  const UsageNotes summary(usage);
  std::vector<std::string> notes;
  notes.reserve(summary.taken.size());
  for (const auto& [mark, count] : summary.taken) {
    notes.push_back(fmt::format("{}: {}", name_of(mark), count.text()));
  }
  if (!summary.unknown_in_solid.is_empty()) {
    notes.push_back(fmt::format(
        "unknown, and so solid like the rest of their layer: {}; if that is wrong, name them in {}",
        summary.unknown_in_solid.text(), marks_file_name));
  }
  if (!summary.ignored_layers.is_empty())
    notes.push_back("ignored: " + summary.ignored_layers.text());
  if (!summary.ignored_labels.is_empty()) {
    notes.push_back("among the ignored: " + summary.ignored_labels.text());
  }
  for (const auto& more : {usage.notes(), notes_on_rounding(usage, scale, level)}) {
    notes.insert(notes.end(), more.begin(), more.end());
  }
  return notes;
}

std::string advice_on_ground(const TileUsage& usage) {
  const UsageNotes summary(usage);
  std::string text = fmt::format(
      "give the ground the class solid, or put a line such as solid = [\"layer NAME\"] in a {} "
      "beside the map",
      marks_file_name);
  if (!summary.ignored_layers.is_empty()) text += ". Unmarked: " + summary.ignored_layers.text();
  if (!summary.ignored_labels.is_empty()) text += "; among them " + summary.ignored_labels.text();
  for (const std::string& note : usage.notes()) text += ". " + note;
  return text;
}

}  // namespace framelock::maps
