#include "client-gba/view/display.h"

#include <algorithm>
#include <cstring>

#include "client-gba/art/actors.h"
#include "client-gba/hardware/registers.h"
#include "client-gba/hardware/system.h"

namespace framelock::gba {

constinit Canvas canvas;

namespace {

// From front to back.
enum LayerNumber : int { text_layer, level_layer, distance_layer, sky_layer, layer_count };
static_assert(Sprite::depth == level_layer << 10);

constexpr int first_map_block = 28;
constexpr std::uintptr_t map_block_size = 0x800;
constexpr std::uintptr_t sprite_tiles_address = vram_address + 0x10000;
constexpr int first_sprite_palette = 16;
constexpr int hardware_sprites = 128;
constexpr int text_margin = 2;  // pixels above the first row

constexpr std::uint16_t all_layers_and_sprites = 0x1F00;
constexpr std::uint16_t sprite_tiles_in_order = 1 << 6;
constexpr std::uint16_t sprite_hidden = 1 << 9;

std::uint32_t frame_start = 0;
std::size_t sprites_shown = hardware_sprites;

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

void flash_goal() {
  const std::size_t phase = vblank_count() / 16 % 2;
  for (std::size_t i = 0; i < 2; ++i) {
    colours_of(palettes::terrain)[art::first_goal_colour + i] =
        art::terrain_palette[art::first_goal_colour + (i ^ phase)];
  }
}

}  // namespace

void start_display() {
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

  upload_layer(distance_layer, distance_cells);
  upload_layer(sky_layer, sky_cells);
  for (int layer = 0; layer < layer_count; ++layer) {
    io(Register::bg0cnt, layer) = (first_map_block + layer) << 8 | layer;
  }
  scroll(text_layer, {0, -text_margin});
  upload_sprites();
}

void present() {
  wait_for_vblank();
  frame_start = cycle_count();
  upload_layer(text_layer, canvas.text);
  upload_layer(level_layer, canvas.level);
  scroll(level_layer, canvas.camera);
  scroll(distance_layer, {canvas.camera.x >> 2, 0});
  upload_sprites();
  flash_goal();
  io(Register::dispcnt) = all_layers_and_sprites | sprite_tiles_in_order;
}

std::uint32_t cycles_this_frame() { return cycle_count() - frame_start; }

}  // namespace framelock::gba
