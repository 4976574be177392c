#include "client-gba/view/display.h"

#include <algorithm>
#include <cstring>

#include "client-gba/art/actors.h"
#include "client-gba/hardware/registers.h"
#include "client-gba/hardware/system.h"

namespace framelock::gba {

constinit Canvas canvas;

namespace {

// The layers are listed from front to back.
enum LayerNumber : int { text_layer, level_layer, distance_layer, sky_layer, layer_count };
static_assert(Sprite::depth == level_layer << 10);

constexpr int first_map_block = 28;
constexpr std::uintptr_t map_block_size = 0x800;
constexpr std::uintptr_t sprite_tiles_address = vram_address + 0x10000;
constexpr int first_sprite_palette = 16;
constexpr int hardware_sprites = 128;
constexpr int text_margin = 2;  // pixels above the first row

// After the built-in sprites', each seat has room for one picture of the user's own hero.
constexpr int first_own_hero_tile = 512;
constexpr int tiles_per_own_hero = HeroArt::max_side * HeroArt::max_side / 64;
constexpr int first_own_hero_palette = 8;

static_assert(art::prop_end * 4 <= first_own_hero_tile);
static_assert(art::prop_palette_index < first_own_hero_palette);
static_assert((tiles::panel_letters + art::panel_letters.size()) * sizeof(art::Tile) <=
              LevelArt::first_tile * LevelArt::tile_bytes);
static_assert((LevelArt::first_tile + LevelArt::max_tiles) * LevelArt::tile_bytes <=
              first_map_block * map_block_size);
static_assert((palettes::first_text + art::text_palettes.size()) * 16 <= LevelArt::first_colour);

constexpr std::uint16_t all_layers_and_sprites = 0x1F00;
constexpr std::uint16_t eight_bits_a_pixel = 1 << 7;
constexpr std::uint16_t sprite_tiles_in_order = 1 << 6;
constexpr std::uint16_t sprite_hidden = 1 << 9;

std::uint32_t frame_start = 0;
std::size_t sprites_shown = hardware_sprites;
const LevelArt* level_art_shown = nullptr;
constinit std::array<const std::uint8_t*, sim::max_players> own_heroes_shown{};

template <int Rows>
constexpr Layer<Rows> make_layer(auto cell_at) {
  Layer<Rows> layer{};
  for (int row = 0; row < Rows; ++row) {
    for (int column = 0; column < map_side; ++column) layer[row][column] = cell_at(column, row);
  }
  return layer;
}

alignas(4) constexpr auto distance_cells = make_layer<screen_rows>([](int column, int row) {
  return Cell::of(tiles::distance + art::distance_map.pixel(0, column, row), palettes::distance);
});

alignas(4) constexpr auto sky_cells = make_layer<screen_rows>([](int, int row) {
  return Cell::of(tiles::sky + std::min(row, art::sky_bands - 1), palettes::sky);
});

// `data` must be aligned to a word, because video memory takes no single bytes.
void upload(std::uintptr_t address, const auto& data) {
  std::memcpy(memory_at<void>(address), &data, sizeof data);
}

void upload_tiles(int first, const auto& data) {
  upload(vram_address + first * sizeof(art::Tile), data);
}

void upload_layer(int layer, const auto& cells) {
  upload(vram_address + (first_map_block + layer) * map_block_size, cells);
}

volatile art::Colour* colours_of(int palette) {
  return memory_at<volatile art::Colour>(palette_address + palette * sizeof(art::Palette));
}

void upload_palette(int index, const art::Palette& palette) {
  for (std::size_t i = 0; i < palette.size(); ++i) colours_of(index)[i] = palette[i];
}

void upload_sprites() {
  const std::size_t count = canvas.sprites.size();
  std::memcpy(memory_at<void>(oam_address), canvas.sprites.begin(), count * sizeof(Sprite));
  for (std::size_t index = count; index < sprites_shown; ++index) {
    *memory_at<volatile std::uint16_t>(oam_address + index * sizeof(Sprite)) = sprite_hidden;
  }
  sprites_shown = count;
}

void scroll(int layer, Offset offset) {
  io(Register::bg0hofs, 2 * layer) = offset.x;
  io(Register::bg0hofs, 2 * layer + 1) = offset.y;
}

void clear_video_memory() {
  constexpr int registers_to_bldy = 39;
  io(Register::dispcnt) = 0;
  for (int index = 0; index < registers_to_bldy; ++index) io(Register::bg0cnt, index) = 0;
  std::memset(memory_at<void>(palette_address), 0, 0x400);
  std::memset(memory_at<void>(vram_address), 0, 0x18000);
  std::memset(memory_at<void>(oam_address), 0, 0x400);
}

// `own` is null for the built-in art.
void upload_level_art(const LevelArt* own) {
  for (int layer = 0; layer < layer_count; ++layer) {
    const bool is_own = own != nullptr && (layer == level_layer || layer == distance_layer);
    io(Register::bg0cnt, layer) =
        (first_map_block + layer) << 8 | (is_own ? eight_bits_a_pixel : 0) | layer;
  }
  if (own == nullptr) return upload_layer(distance_layer, distance_cells);
  *colours_of(0) = own->backdrop;
  upload(palette_address + LevelArt::first_colour * sizeof(art::Colour), own->colours);
  std::memcpy(memory_at<void>(vram_address + LevelArt::first_tile * LevelArt::tile_bytes),
              own->tiles(), own->tile_count * LevelArt::tile_bytes);
}

void upload_own_heroes(const HeroArt& own) {
  for (std::size_t seat = 0; seat < sim::max_players; ++seat) {
    const std::uint8_t* const picture = own.picture(canvas.own_hero_pictures[seat]);
    if (picture == own_heroes_shown[seat]) continue;
    if (own_heroes_shown[seat] == nullptr) {
      upload_palette(first_sprite_palette + first_own_hero_palette + static_cast<int>(seat),
                     own.palettes[seat]);
    }
    own_heroes_shown[seat] = picture;
    const std::size_t tile = first_own_hero_tile + seat * tiles_per_own_hero;
    std::memcpy(memory_at<void>(sprite_tiles_address + tile * sizeof(art::Tile)), picture,
                own.picture_bytes());
  }
}

// Returns the bits of DISPCNT for the layers that stay off.
int show_layers_behind_level() {
  const LevelArt* const own = canvas.look.level;
  if (own == nullptr) {
    scroll(distance_layer, {canvas.camera.x >> 2, 0});
    return 0;
  }
  if (own->plane_count > 1) upload_layer(distance_layer, canvas.back_plane);
  scroll(distance_layer, canvas.camera);
  return (own->plane_count > 1 ? 0 : 0x100 << distance_layer) |
         (own->has_backdrop != 0 ? 0x100 << sky_layer : 0);
}

void flash_goal() {
  const std::size_t phase = vblank_count() / 16 % 2;
  for (std::size_t i = 0; i < 2; ++i) {
    colours_of(palettes::terrain)[art::first_goal_colour + i] =
        art::terrain_palette[art::first_goal_colour + (i ^ phase)];
  }
}

}  // namespace

void add_own_hero(Offset corner, std::uint8_t picture, std::size_t seat, bool is_mirrored) {
  const HeroArt& own = *canvas.look.hero;
  const int number = static_cast<int>(seat);
  canvas.own_hero_pictures[seat] = picture;
  add_if_in_view(corner, {own.width, own.height},
                 {own.shape << 14, own.size << 14 | (is_mirrored ? Sprite::mirrored : 0),
                  (first_own_hero_tile + number * tiles_per_own_hero) |
                      (first_own_hero_palette + number) << 12});
}

void start_display() {
  clear_video_memory();
  upload_tiles(tiles::terrain, art::terrain_tiles);
  upload_tiles(tiles::distance, art::distance_tiles);
  upload_tiles(tiles::sky, art::sky_tiles);
  upload_tiles(tiles::big_letters, art::big_letters);
  upload_tiles(tiles::trim, art::trim_tiles);
  upload_tiles(tiles::bare_letters, art::bare_letters);
  upload_tiles(tiles::panel_letters, art::panel_letters);
  upload(sprite_tiles_address, art::tall_tiles);
  upload(sprite_tiles_address + sizeof art::tall_tiles, art::small_tiles);
  upload(sprite_tiles_address + art::first_prop * 4 * sizeof(art::Tile), art::prop_tiles);

  upload_palette(palettes::terrain, art::terrain_palette);
  upload_palette(palettes::distance, art::distance_palette);
  upload_palette(palettes::sky, art::sky_palette);
  int index = palettes::first_text;
  for (const art::Palette& palette : art::text_palettes) upload_palette(index++, palette);
  index = first_sprite_palette;
  for (const art::Palette& palette : art::hero_palettes) upload_palette(index++, palette);
  upload_palette(first_sprite_palette + art::prop_palette_index, art::prop_palette);

  upload_level_art(nullptr);
  upload_layer(sky_layer, sky_cells);
  scroll(text_layer, {0, -text_margin});
  upload_sprites();
}

void present() {
  wait_for_vblank();
  frame_start = cycle_count();
  upload_layer(text_layer, canvas.text);
  upload_layer(level_layer, canvas.level);
  scroll(level_layer, canvas.camera);
  const int hidden = show_layers_behind_level();
  upload_sprites();
  if (canvas.look.hero != nullptr) upload_own_heroes(*canvas.look.hero);
  flash_goal();
  if (canvas.look.level != level_art_shown) {
    // The upload may take longer than the blank, and half-loaded tiles must not show.
    io(Register::dispcnt) = 0;
    upload_level_art(level_art_shown = canvas.look.level);
  }
  io(Register::dispcnt) = (all_layers_and_sprites & ~hidden) | sprite_tiles_in_order;
}

std::uint32_t cycles_this_frame() { return cycle_count() - frame_start; }

}  // namespace framelock::gba
