#include "tools/maps/actors.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/maps/rasterizer.h"

namespace framelock::maps {
namespace {

// A moving platform that is drawn only as a path gets this size.
constexpr Point usual_platform_size{3 * sim::tile_size, sim::tile_size};

// Only the candidates with the best rank in a map become its starts.
enum class StartRank { by_rule, by_proper_name, by_synonym, by_inherited_class, by_other_label };

struct Candidate {
  const Evidence* evidence = nullptr;
  StartRank rank = StartRank::by_other_label;
  Point feet;
  std::size_t line = 1;
  const Object* object = nullptr;  // unless it is a tile
};

StartRank rank_of(const Evidence& evidence, bool is_own) {
  if (evidence.by == Evidence::By::rule) return StartRank::by_rule;
  if (evidence.by > Evidence::By::name) return StartRank::by_other_label;
  if (!is_own) return StartRank::by_inherited_class;
  return evidence.name.is_synonym ? StartRank::by_synonym : StartRank::by_proper_name;
}

formats::LevelObject boxed(std::string_view kind, const Box& box) {
  return {std::string(kind), {box.top_left.x, box.top_left.y}, box.size.x, box.size.y};
}

bool is_path(const Object& object) {
  return object.shape.form == Form::line ||
         (object.shape.form == Form::polygon && !object.is_round);
}

bool contains(const Box& box, Point point) {
  const Point at = point - box.top_left;
  return at.x >= 0 && at.x <= box.size.x && at.y >= 0 && at.y <= box.size.y;
}

class ActorFinder {
 public:
  ActorFinder(const Map& map, const TileUsage& usage, const Scale& scale)
      : map_(map), usage_(usage), scale_(scale) {}

  Actors find(const MarksFile& marks) && {
    for (const LayerUse& layer : usage_.layers()) {
      for (std::size_t i = 0; i < layer.objects.size(); ++i) collect(layer, i);
      add_tiles(layer);
    }
    if (!marks.start) seat_starts();
    at_line(map_.path, map_.line, [&] {
      for (const auto& [object, meaning] : objects_) find_track(*object, *meaning);
      for (const auto& [object, meaning] : objects_) add_object(*object, *meaning);
    });
    return std::move(actors_);
  }

 private:
  void collect(const LayerUse& layer, std::size_t index) {
    const Object& object = layer.layer->objects[index];
    const Meaning& meaning = layer.objects[index];
    objects_.emplace_back(&object, &meaning);
    by_id_.emplace(object.id, &object);
    if (is_path(object) && !meaning.plain) paths_.push_back(&object);
    if (!meaning.is(Mark::start)) return;
    // A tile that shows the player is not a second start if another is placed by name.
    const auto named = look_up(object.labels.name, false);
    const bool is_by_picture = object.has_class_of_tile && !(named && named->mark == Mark::start);
    const bool is_by_layer =
        layer.meaning.rich && layer.meaning.rich->reason == meaning.rich->reason;
    const bool is_own = !is_by_picture && !is_by_layer;
    candidates_.push_back({&*meaning.rich, rank_of(*meaning.rich, is_own), scale_(object.feet),
                           object.line, &object});
  }

  void add_tiles(const LayerUse& layer) {
    const auto is_wanted = [](const TileUse& use) {
      return use.meaning.rich && is_actor(use.meaning.rich->mark());
    };
    const Point size = layer.layer->tile_size;
    usage_.for_each_use(layer, is_wanted, [&](const Site& site, Placed placed, const TileUse& use) {
      from_tiles_.spend(1);
      const Point corner{static_cast<double>(site.column), static_cast<double>(site.row)};
      // An offset is mostly there to place a picture of another size than its cell.
      const Box unscaled = use.tileset->offset == Point{}
                               ? Box{layer.layer->offset + corner * size, size}
                               : drawn_box(*layer.layer, *use.tileset, site, placed);
      const Box box{scale_(unscaled.top_left), scale_(unscaled.size)};
      const Evidence& evidence = *use.meaning.rich;
      if (evidence.mark() == Mark::start) {
        candidates_.push_back(
            {&evidence, rank_of(evidence, false), box.bottom_centre(), layer.layer->line});
      } else {
        actors_.objects.push_back(boxed(name_of(evidence.mark()), box));
      }
    });
  }

  // Numbered starts take their seats first, and the others fill what is left in order.
  void seat_starts() {
    if (candidates_.empty()) return;
    const StartRank best = std::ranges::min(candidates_, {}, &Candidate::rank).rank;
    std::size_t spare = 0;
    for (const bool is_numbered : {true, false}) {
      for (const Candidate& each : candidates_) {
        if ((each.evidence->name.seat > 0) != is_numbered) continue;
        if (each.rank != best || !at_line(map_.path, each.line, [&] { return seat(each); }))
          ++spare;
      }
    }
    if (spare > 0) {
      actors_.notes.push_back(
          fmt::format("ignored: {} named like a start; choose with start = "
                      "\"NAME\" in {}",
                      counted(spare, "more thing"), marks_file_name));
    }
  }

  // A looser name, such as "spawn", is as likely an enemy's, so too many of those are no error.
  bool seat(const Candidate& candidate) {
    formats::Starts& starts = actors_.starts;
    const int number = candidate.evidence->name.seat;
    auto* const place = number > 0 ? starts.begin() + number - 1
                                   : std::ranges::find_if(starts, [](auto& each) { return !each; });
    if (place == starts.end() || *place) {
      if (candidate.rank != StartRank::by_proper_name) return false;
      throw InputError(number > 0 ? fmt::format("the map has two starts for player {}", number)
                                  : "the map has more than 4 starts");
    }
    *place = formats::Start::checked(candidate.feet.x, candidate.feet.y, candidate.line);
    used_up_.insert(candidate.object);
    actors_.notes.push_back(
        fmt::format("start {}: {}", place - starts.begin() + 1, candidate.evidence->reason));
    return true;
  }

  // A platform's track is the object that it links to, or else a path that begins in its box.
  void find_track(const Object& platform, const Meaning& meaning) {
    if (!meaning.is(Mark::platform) || is_path(platform) || !platform.route.empty()) return;
    for (const Property& property : platform.labels.properties) {
      const auto linked = property.is_link ? by_id_.find(property.value) : by_id_.end();
      if (linked != by_id_.end()) tracks_.emplace(&platform, linked->second);
    }
    if (!tracks_.contains(&platform)) {
      quota_.spend(std::ssize(paths_));
      const Box box = Box::around(platform.shape.corners);
      const auto path = std::ranges::find_if(
          paths_, [&](const Object* each) { return contains(box, each->shape.corners[0]); });
      if (path == paths_.end()) return;
      tracks_.emplace(&platform, *path);
    }
    if (is_path(*tracks_.at(&platform))) used_up_.insert(tracks_.at(&platform));
  }

  std::vector<Point> path_of_platform(const Object& platform) const {
    if (!platform.route.empty()) return platform.route;
    const auto found = tracks_.find(&platform);
    const Object& track = found == tracks_.end() ? platform : *found->second;
    if (!is_path(track)) {
      if (&track == &platform) return {};
      return {Box::around(platform.shape.corners).top_left,
              Box::around(track.shape.corners).top_left};
    }
    std::vector<Point> path = track.shape.corners;
    if (track.shape.form == Form::polygon) path.push_back(path.front());
    return path;
  }

  void add_object(const Object& object, const Meaning& meaning) {
    if (used_up_.contains(&object)) return;
    const Labels& labels = object.labels;
    std::string_view kind = labels.classes.empty() ? labels.name : labels.classes.front();
    if (meaning.rich && meaning.rich->mark() > Mark::start) kind = name_of(meaning.rich->mark());

    Box box = Box::around(scale_(object.shape).corners);
    std::vector<Point> path = object.route;
    if (is_path(object)) {
      box = {scale_(object.feet), {}};
      path = object.shape.corners;
    }
    if (meaning.is(Mark::platform)) {
      path = path_of_platform(object);
      if (is_path(object)) box.top_left = scale_(path.front());
      if (box.size.x == 0) box.size = usual_platform_size;
    }
    quota_.spend(std::ssize(path) * 16);
    formats::LevelObject& added = actors_.objects.emplace_back(boxed(kind, box));
    for (const Point corner : path) added.path.push_back({scale_(corner).x, scale_(corner).y});
  }

  const Map& map_;
  const TileUsage& usage_;
  const Scale& scale_;
  Actors actors_;
  Quota quota_ = shape_quota();
  Quota from_tiles_{formats::max_objects_from_tiles, "more than {} tiles are marked as objects"};
  std::vector<Candidate> candidates_;
  std::vector<std::pair<const Object*, const Meaning*>> objects_;
  std::vector<const Object*> paths_;
  std::map<std::string_view, const Object*> by_id_;
  std::map<const Object*, const Object*> tracks_;  // by their platform
  std::set<const Object*> used_up_;                // as a start or a track
};

}  // namespace

Actors find_actors(const Map& map, const TileUsage& usage, const Scale& scale,
                   const MarksFile& marks) {
  return ActorFinder(map, usage, scale).find(marks);
}

}  // namespace framelock::maps
