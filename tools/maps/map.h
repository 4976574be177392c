#pragma once

// A map as its author made it, the same whichever editor saved it. Lengths are its own pixels.

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace framelock::maps {

// Gives the bytes of a file that a map refers to, or throws InputError.
using FileSource = std::function<std::string(const std::filesystem::path&)>;

// Counts work or memory, and throws InputError once the total is past the limit.
struct Quota {
  std::size_t limit = 0;
  const char* message = "";  // may have {} for the limit
  std::size_t spent = 0;

  void spend(std::size_t amount);
};

struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(Point other) const { return {x * other.x, y * other.y}; }
};

struct Box {
  Point top_left;
  Point size;

  static Box around(std::span<const Point> points);
  Point bottom_centre() const { return top_left + size * Point{0.5, 1}; }
  std::vector<Point> corners() const;  // clockwise from the top left
};

enum class Form { point, box, polygon, line, text };

struct Shape {
  Form form = Form::point;
  std::vector<Point> corners;  // never empty; a box has four, from its own top left
};

struct Property {
  std::string name;
  std::string value;       // as text, whatever its type
  bool is_link = false;    // its value is an object's id
  std::string whole = {};  // the top-level property that holds it, or itself
};

// All that an author wrote on a tile, a layer or an object.
struct Labels {
  std::string name;
  std::vector<std::string> classes = {};
  std::vector<Property> properties = {};
};

// A tile's id, under the bits that say how it is turned. The diagonal flip comes first.
struct Placed {
  static constexpr std::uint32_t flip_x = 1U << 31;
  static constexpr std::uint32_t flip_y = 1U << 30;
  static constexpr std::uint32_t flip_diagonal = 1U << 29;
  static constexpr std::uint32_t id_mask = 0x0FFF'FFFF;

  std::uint32_t bits = 0;

  std::uint32_t id() const { return bits & id_mask; }  // 0 for none
  bool has(std::uint32_t flip) const { return (bits & flip) != 0; }
};

struct Tile {
  Labels labels;
  std::vector<Shape> shapes = {};    // for collision, with the tile as a square from 0 to 1
  std::filesystem::path image = {};  // if it has one of its own
  Box source = {};                   // in that image
};

struct Tileset {
  std::string name;
  std::int64_t first_id = 0;
  std::optional<std::int64_t> first_number = {};  // its first tile's number in marks.toml
  Point tile_size = {};
  std::map<std::int64_t, Tile> tiles = {};  // by index from 0; only tiles that have data

  std::filesystem::path image = {};
  std::int64_t columns = 0;
  double margin = 0;
  double spacing = 0;
  Point offset = {};       // moves its tiles when they are drawn
  bool fits_grid = false;  // its tiles are drawn at the size of the layer's
  std::optional<std::uint32_t> transparent = {};

  const Tile& tile(std::int64_t id) const;
  Point size_of(const Tile& tile) const;
  std::optional<std::int64_t> number_of(std::int64_t id) const;
};

// A rectangle of a layer, still encoded, so that its size can be checked first.
struct Patch {
  std::int64_t column = 0;
  std::int64_t row = 0;
  std::int64_t width = 0;  // tiles
  std::int64_t height = 0;
  std::function<std::vector<std::uint32_t>()> decode;  // exactly width * height, or it throws
  std::size_t line = 1;
};

// Where a tile lies in its layer.
struct Site {
  std::int64_t column = 0;
  std::int64_t row = 0;
  Point nudge = {};  // only its picture is moved
  double opacity = 1;
};

struct LooseTile {
  Site site;
  Placed tile;
};

struct Object {
  Labels labels;  // with what it inherits
  std::string id;
  Shape shape;  // in the map, so with its layer's offset
  Point feet;
  bool is_round = false;          // an ellipse or a capsule, whose polygon is no path
  std::vector<Point> route = {};  // points that it is given to go through, from its own place

  // These are set if the object is a tile.
  Placed tile = {};
  std::optional<std::int64_t> tile_number = {};
  std::vector<Shape> tile_shapes = {};
  double opacity = 1;
  bool has_class_of_tile = false;
  bool has_tile_of_map = false;  // false for a template's tile, which has its own ids

  std::size_t line = 1;
};

// What a picture's red, green, blue and alpha are multiplied by.
struct Tint {
  std::array<double, 4> factors{1, 1, 1, 1};

  // Takes the same text as parse_colour. Any other text gives a tint that changes nothing.
  static Tint parse(std::string_view text);

  Tint operator*(Tint other) const;
};

struct Layer {
  Labels labels;
  std::optional<std::size_t> group = {};  // an earlier layer
  bool holds_values = false;              // values are named, and not drawn
  Point offset = {};                      // includes its groups', as do the three below
  bool is_visible = true;
  double opacity = 1;
  Tint tint = {};

  Point tile_size = {};
  std::vector<Patch> patches = {};
  std::vector<LooseTile> loose_tiles = {};  // may lie on each other
  std::vector<Object> objects = {};
  std::size_t line = 1;
};

struct Map {
  std::filesystem::path path;
  std::size_t line = 1;
  Point size = {};
  Point tile_size = {};
  bool is_infinite = false;
  bool takes_plurals = false;  // "Spikes" marks as "spike" does
  std::optional<std::uint32_t> background = {};
  std::vector<Tileset> tilesets = {};  // by first id
  std::vector<Layer> layers = {};      // from the back

  std::vector<std::filesystem::path> files = {};  // the other files that it was read from
  std::filesystem::path project = {};             // set if a project file holds the map as a part
  std::vector<std::string> notes = {};
  std::vector<std::string> warnings = {};

  // Throws if there is none.
  const Tileset& tileset_of(std::uint32_t id) const;
};

// Returns where the editor draws a layer's tile.
Box drawn_box(const Layer& layer, const Tileset& tileset, const Site& site, Placed placed);

// Returns "layer 'NAME'", for a message.
std::string layer_named(const Layer& layer);

// Runs `action`, and adds the layer's name and this line to its errors.
void in_layer(const Map& map, const Layer& layer, std::size_t line,
              const std::function<void()>& action);

// Calls `visit(site, placed)` for each tile, in the order in which they are drawn.
void for_each_tile(const Map& map, const Layer& layer, const auto& visit) {
  for (const Patch& patch : layer.patches) {
    in_layer(map, layer, patch.line, [&] {
      const std::vector<std::uint32_t> cells = patch.decode();
      for (std::int64_t y = 0; y < patch.height; ++y) {
        for (std::int64_t x = 0; x < patch.width; ++x) {
          const Placed placed{cells[y * patch.width + x]};
          if (placed.id() != 0) visit(Site{patch.column + x, patch.row + y}, placed);
        }
      }
    });
  }
  in_layer(map, layer, layer.line, [&] {
    for (const auto& [site, placed] : layer.loose_tiles) visit(site, placed);
  });
}

// Throws unless `value` is whole and small enough to compute with.
std::int64_t to_integer(double value, std::string_view what);

// Returns 0xRRGGBB from "#rrggbb" or "#aarrggbb", with or without the #.
std::optional<std::uint32_t> parse_colour(std::string_view text);

}  // namespace framelock::maps
