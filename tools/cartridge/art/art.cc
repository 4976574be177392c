#include "tools/cartridge/art/art.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/cartridge/art/decode.h"
#include "tools/cartridge/art/hero.h"
#include "tools/cartridge/art/level_art.h"
#include "tools/cartridge/art/title.h"
#include "tools/maps/load_map.h"

namespace framelock::art {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_file_bytes = std::size_t{80} << 20;
constexpr std::int64_t max_tileset_pixels = 4 * max_image_pixels;

// Runs `action`, and adds this file's name to its errors.
auto about(const fs::path& file, auto action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError(file, error.what());
  }
}

Animation load_animation(const fs::path& path, Art& art) {
  art.files.push_back(path);
  const std::string bytes = read_file(path, max_file_bytes);
  return about(path, [&] { return decode(bytes); });
}

std::vector<Image> load_sheets(const Scenery& scenery, Art& art) {
  std::vector<Image> images;
  std::int64_t pixels = 0;
  for (const Scenery::Sheet& sheet : scenery.sheets) {
    images.push_back(std::move(load_animation(sheet.image, art).frames[0].image));
    if (sheet.transparent) images.back().clear_colour(Pixel::of(*sheet.transparent));
    pixels += std::ssize(images.back().pixels);
    if (pixels > max_tileset_pixels) {
      throw InputError(
          fmt::format("its tilesets are past the limit of {} pixels", max_tileset_pixels));
    }
  }
  return images;
}

// Returns the part's offset in the block.
std::uint32_t add_part(Bytes& block, const Bytes& part) {
  const auto at = static_cast<std::uint32_t>(block.size());
  block.insert(block.end(), part.begin(), part.end());
  block.resize((block.size() + 3) / 4 * 4);
  return at;
}

std::uint32_t add_hero(Art& art, const fs::path& path, const PoseLayout& layout) {
  Animation animation = load_animation(path, art);
  const Hero hero = about(path, [&] { return make_hero(std::move(animation), layout); });
  art.hero_reading = hero.reading;
  return add_part(art.block, hero.bytes);
}

void add_levels(Art& art, gba::ArtHeader& header, std::span<const fs::path> levels) {
  std::map<fs::path, std::uint32_t> place_of;
  for (std::size_t pack = 0; pack < std::min(levels.size(), gba::max_packs); ++pack) {
    const fs::path& level = levels[pack];
    if (!maps::is_map(level)) continue;
    if (!place_of.contains(level)) {
      const Scenery scenery = maps::load_scenery(level);
      const auto make = [&] { return make_level_art(scenery, load_sheets(scenery, art)); };
      place_of[level] = add_part(art.block, about(level, make));
    }
    header.level_at[pack] = place_of[level];
  }
  if (place_of.empty()) {
    throw InputError(
        "--tiles draws a Tiled or LDtk map with its own tileset, and no level here is a map");
  }
}

}  // namespace

Art ArtRequest::load(std::span<const fs::path> levels) const {
  if (hero.empty() && !hero_frames.empty()) throw InputError("--hero-frames needs --hero");
  if (is_empty()) return {};
  Art art{.title = checked_title(title)};
  gba::ArtHeader header{.title_size = static_cast<std::uint32_t>(art.title.size())};
  std::ranges::copy(art.title, header.title.begin());
  art.block.resize(sizeof header);
  if (!hero.empty()) header.hero_at = add_hero(art, hero, PoseLayout::parse(hero_frames));
  if (draws_tiles) add_levels(art, header, levels);
  std::ranges::copy(sim::bytes_of(header), art.block.begin());
  return art;
}

}  // namespace framelock::art
