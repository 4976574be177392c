#include "tools/cartridge/art/aseprite.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "tools/base/text.h"
#include "tools/cartridge/art/byte_reader.h"

namespace framelock::art {
namespace {

// A small file can link one large cel from every frame.
constexpr std::int64_t max_cel_pixels = 4 * max_image_pixels;

[[noreturn]] void damaged(std::string_view what) {
  throw InputError(fmt::format("the file is damaged: {}; save it again", what));
}

std::string take_name(ByteReader& chunk) { return std::string(chunk.take(chunk.u16())); }

std::string inflated(std::string_view packed, std::size_t size) {
  std::string bytes(size, '\0');
  uLongf length = size;
  if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length,
                 reinterpret_cast<const Bytef*>(packed.data()), packed.size()) != Z_OK ||
      length != size) {
    damaged("a cel does not unpack to its size");
  }
  return bytes;
}

class AsepriteReader {
 public:
  Animation read(ByteReader file) && {
    const std::size_t frame_count = read_header(ByteReader(file.take(128)));
    while (animation_.frames.size() < frame_count) {
      const std::size_t size = ByteReader(file).u32();
      read_frame(ByteReader(file.take(size)));
    }
    for (const Animation::Tag& tag : animation_.tags) {
      if (tag.first <= tag.last && tag.last < frame_count) continue;
      damaged(fmt::format("tag {} names frames that are not there", quote(tag.name)));
    }
    return std::move(animation_);
  }

 private:
  enum class Chunk : std::uint16_t {
    old_palette = 0x0004,
    old_6_bit_palette = 0x0011,
    layer = 0x2004,
    cel = 0x2005,
    tags = 0x2018,
    palette = 0x2019,
  };
  enum class CelKind : std::uint16_t { raw, linked, packed, tile_map };

  struct Layer {
    std::string name;
    bool is_shown = true;  // these three include the effect of its groups
    bool blends_normally = true;
    int opacity = 255;
    bool is_background = false;
  };

  struct Cel {
    std::size_t layer = 0;
    int x = 0, y = 0;
    int opacity = 255;
    int z_index = 0;  // layers
    CelKind kind = CelKind::raw;
    std::string_view body;
  };

  std::size_t read_header(ByteReader header) {
    const int frame_count = header.skip(6).u16();
    width_ = header.u16();
    height_ = header.u16();
    depth_ = header.u16();
    flags_ = header.u32();
    usual_milliseconds_ = header.u16();
    clear_index_ = header.skip(8).u8();
    check_image_size(width_, height_);
    if (std::int64_t{frame_count} * width_ * height_ > max_image_pixels) {
      throw InputError(fmt::format("{} frames of {}x{} are past the limit of {} pixels in all",
                                   frame_count, width_, height_, max_image_pixels));
    }
    if (frame_count == 0) damaged("it has no frames");
    if (depth_ != 8 && depth_ != 16 && depth_ != 32) damaged("its colour mode is unknown");
    return frame_count;
  }

  void read_frame(ByteReader frame) {
    if (frame.skip(4).u16() != 0xF1FA) damaged("a frame lacks its mark");
    const std::uint32_t short_count = frame.u16();
    const int milliseconds = frame.u16();
    const std::uint32_t long_count = frame.skip(2).u32();
    animation_.frames.push_back(
        {Image(width_, height_), milliseconds > 0 ? milliseconds : usual_milliseconds_});
    cels_.emplace_back();
    for (std::uint32_t left = long_count > 0 ? long_count : short_count; left > 0; --left) {
      const std::size_t size = ByteReader(frame).u32();
      read_chunk(ByteReader(frame.take(size)).skip(4));
    }
    std::vector<Cel> stack;
    for (const auto& [layer, cel] : cels_.back()) stack.push_back(cel);
    std::ranges::sort(stack, {}, [](const Cel& cel) {
      return std::pair(static_cast<std::int64_t>(cel.layer) + cel.z_index, cel.z_index);
    });
    for (const Cel& cel : stack) draw(cel, animation_.frames.back().image);
  }

  void read_chunk(ByteReader chunk) {
    switch (static_cast<Chunk>(chunk.u16())) {
      case Chunk::old_palette: return read_old_palette(chunk, 255);
      case Chunk::old_6_bit_palette: return read_old_palette(chunk, 63);
      case Chunk::layer: return read_layer(chunk);
      case Chunk::cel: return read_cel(chunk);
      case Chunk::tags: return read_tags(chunk);
      case Chunk::palette: return read_palette(chunk);
    }
  }

  void read_old_palette(ByteReader chunk, int brightest) {
    if (has_new_palette_) return;
    const auto channel = [&] { return static_cast<std::uint8_t>(chunk.u8() * 255 / brightest); };
    std::size_t index = 0;
    for (int packets = chunk.u16(); packets > 0; --packets) {
      index += chunk.u8();
      const int count = chunk.u8();
      for (int left = count > 0 ? count : 256; left > 0; --left) {
        set_colour(index++, {channel(), channel(), channel(), 255});
      }
    }
  }

  void read_palette(ByteReader chunk) {
    has_new_palette_ = true;
    const std::size_t first = chunk.skip(4).u32();
    const std::size_t last = chunk.u32();
    chunk.skip(8);
    for (std::size_t index = first; index <= last; ++index) {
      const bool has_name = (chunk.u16() & 1) != 0;
      set_colour(index, {chunk.u8(), chunk.u8(), chunk.u8(), chunk.u8()});
      if (has_name) take_name(chunk);
    }
  }

  void set_colour(std::size_t index, Pixel colour) {
    if (index < palette_.size()) palette_[index] = colour;
  }

  void read_layer(ByteReader chunk) {
    constexpr int visible = 1, background = 8, reference = 64;
    const int flags = chunk.u16();
    const bool is_group = chunk.u16() == 1;
    const std::size_t level = chunk.u16();
    const int blend_mode = chunk.skip(4).u16();
    const int opacity = chunk.u8();
    if (level >= ancestors_.size()) damaged("a layer is in a group that is not there");
    ancestors_.resize(level + 1);
    const Layer parent = ancestors_.back();
    // Older files hold rubbish for an opacity, and for a group's blend mode.
    const bool is_valid = (flags_ & (is_group ? 2 : 1)) != 0;
    Layer layer{
        .is_shown = parent.is_shown && (flags & (visible | reference)) == visible,
        .blends_normally = parent.blends_normally && (blend_mode == 0 || (is_group && !is_valid)),
        .opacity = parent.opacity * (is_valid ? opacity : 255) / 255,
        .is_background = (flags & background) != 0};
    ancestors_.push_back(layer);
    layer.name = take_name(chunk.skip(3));
    layers_.push_back(std::move(layer));
  }

  void read_cel(ByteReader chunk) {
    Cel cel{.layer = chunk.u16(), .x = chunk.i16(), .y = chunk.i16(), .opacity = chunk.u8()};
    cel.kind = static_cast<CelKind>(chunk.u16());
    cel.z_index = chunk.i16();
    cel.body = chunk.skip(5).rest();
    if (cel.layer >= layers_.size()) damaged("a cel is on a layer that is not there");
    if (cel.kind == CelKind::linked) {
      const std::size_t frame = chunk.u16();
      if (frame >= cels_.size() || !cels_[frame].contains(cel.layer)) {
        damaged("a cel is linked to one that is not there");
      }
      cel.kind = cels_[frame][cel.layer].kind;
      cel.body = cels_[frame][cel.layer].body;
    }
    cels_.back()[cel.layer] = cel;
  }

  void read_tags(ByteReader chunk) {
    int left = chunk.u16();
    for (chunk.skip(8); left > 0; --left) {
      Animation::Tag tag{.first = chunk.u16(), .last = chunk.u16()};
      const int direction = chunk.u8();
      tag.is_reversed = (direction & 1) != 0;
      tag.bounces = (direction & 2) != 0;
      tag.name = take_name(chunk.skip(12));
      animation_.tags.push_back(std::move(tag));
    }
  }

  static void check_drawable(const Cel& cel, const Layer& layer) {
    if (cel.kind > CelKind::tile_map) damaged("a cel is of an unknown kind");
    if (cel.kind != CelKind::tile_map && layer.blends_normally) return;
    throw InputError(fmt::format(
        "layer {} {}, which framelock cannot draw; flatten the layers, or hide that one",
        quote(layer.name),
        layer.blends_normally ? "is a tilemap" : "has a blend mode other than Normal"));
  }

  void draw(const Cel& cel, Image& canvas) {
    const Layer& layer = layers_[cel.layer];
    if (!layer.is_shown) return;
    check_drawable(cel, layer);
    ByteReader body(cel.body);
    const int width = body.u16();
    const int height = body.u16();
    if (width == 0 || height == 0) return;
    check_image_size(width, height);
    cel_pixels_ += std::int64_t{width} * height;
    if (cel_pixels_ > max_cel_pixels) {
      throw InputError(fmt::format("the cels are past the limit of {} pixels", max_cel_pixels));
    }
    const std::size_t size = static_cast<std::size_t>(width) * height * (depth_ / 8);
    const std::string bytes =
        cel.kind == CelKind::packed ? inflated(body.rest(), size) : std::string(body.take(size));
    const int opacity = cel.opacity * layer.opacity / 255;
    for (int y = std::max(cel.y, 0); y < std::min(cel.y + height, height_); ++y) {
      for (int x = std::max(cel.x, 0); x < std::min(cel.x + width, width_); ++x) {
        const std::size_t index = static_cast<std::size_t>(y - cel.y) * width + (x - cel.x);
        canvas.at(x, y) = over(pixel_at(bytes, index, layer), canvas.at(x, y), opacity);
      }
    }
  }

  Pixel pixel_at(std::string_view bytes, std::size_t index, const Layer& layer) const {
    const auto* at = reinterpret_cast<const std::uint8_t*>(bytes.data()) + index * (depth_ / 8);
    if (depth_ == 32) return {at[0], at[1], at[2], at[3]};
    if (depth_ == 16) return {at[0], at[0], at[0], at[1]};
    return at[0] == clear_index_ && !layer.is_background ? Pixel{} : palette_[at[0]];
  }

  int width_ = 0;
  int height_ = 0;
  int depth_ = 0;  // bits a pixel
  std::uint32_t flags_ = 0;
  int usual_milliseconds_ = 0;
  std::uint8_t clear_index_ = 0;
  std::array<Pixel, 256> palette_{};
  bool has_new_palette_ = false;
  std::vector<Layer> layers_;
  std::vector<Layer> ancestors_{Layer{}};  // the sprite, and each group down to the last layer
  std::vector<std::map<std::size_t, Cel>> cels_;  // by frame and layer
  std::int64_t cel_pixels_ = 0;
  Animation animation_;
};

}  // namespace

bool is_aseprite(std::string_view bytes) {
  // A BMP's size may hold the same two bytes, but not an Aseprite file's count of frames.
  return bytes.size() >= 8 && bytes.substr(4, 2) == "\xE0\xA5" &&
         !(bytes.starts_with("BM") && bytes[6] == 0 && bytes[7] == 0);
}

Animation decode_aseprite(std::string_view bytes) {
  return AsepriteReader().read(ByteReader(bytes));
}

}  // namespace framelock::art
