#include "tools/cartridge/art/decode.h"

#include "tests/tools/cartridge/art/files.h"
#include "third_party/catch2.h"
#include "tools/base/error.h"

namespace framelock::art {
namespace {

using Catch::Contains;
using Ase = AsepriteFile;
using Row = std::vector<Pixel>;

Row pixels_in(const std::string& file, std::size_t frame = 0) {
  return decode(file).frames.at(frame).image.pixels;
}

std::string rgba(const Row& pixels) {
  return {reinterpret_cast<const char*>(pixels.data()), 4 * pixels.size()};
}

// Of 4 bits a pixel, with black as colours 0 and 1, and red as 2. The rows are 0 1 2 and 2 2 0.
std::string small_bmp(int width = 3, int height = 2, int compression = 0) {
  return "BM" + fields(4, {74, 0, 66, 40, width, height, 0x40001, compression, 8, 0, 0, 3, 0}) +
         fields(4, {0, 0, 0xF80000, 0x2001, 0x0022});
}

TEST_CASE("colour 0 of an indexed BMP is clear, though another colour looks the same") {
  CHECK(pixels_in(small_bmp()) == Row{red, red, clear, clear, black, red});
  CHECK(pixels_in(small_bmp(3, -2)) == Row{clear, black, red, red, red, clear});
}

TEST_CASE("a PNG keeps its alpha") {
  const Image image = image_of(2, 1, [](int x, int) { return x == 0 ? clear : green; });
  CHECK(pixels_in(png_of(image)) == Row{clear, green});
}

TEST_CASE("a picture past the limit is refused by its header alone") {
  CHECK_THROWS_WITH(decode(small_bmp(9000, 2)), Contains("9000x2 is past the limit of 8192"));
  CHECK_THROWS_WITH(
      decode(png_of(Image(1, 1)).substr(0, 16) + fields(1, {0, 0, 20, 0, 0, 0, 20, 0})),
      Contains("5120x5120 is past the limit"));
  CHECK_THROWS_WITH(decode(Ase{4096, 4096, 32, {{}, {}}}.bytes()),
                    Contains("2 frames of 4096x4096"));
}

TEST_CASE("a file that is cut short anywhere is refused") {
  const std::string png = png_of(Image(3, 3));
  const std::string file =
      GENERATE_COPY(small_bmp(), png.substr(0, png.size() - 12),
                    Ase{.frames = {{Ase::layer(), Ase::cel(0, 0, 1, rgba({red}))}}}.bytes());
  for (std::size_t size = 0; size < file.size(); ++size) {
    CAPTURE(size);
    CHECK_THROWS_AS(decode(file.substr(0, size)), InputError);
  }
}

TEST_CASE("a compressed BMP is refused by name") {
  CHECK_THROWS_WITH(decode(small_bmp(3, 2, 2)), Contains("RLE"));
}

TEST_CASE("Aseprite's three colour modes give the same pixels") {
  const auto one_cel = [](int depth, const std::string& pixels, const std::string& palette) {
    return pixels_in(
        Ase{2, 1, depth, {{palette, Ase::layer(), Ase::cel(0, 0, 2, pixels)}}}.bytes());
  };
  const Row wanted{clear, Pixel::of(0x505050)};
  const std::string palette =
      Ase::chunk(0x2019, fields(4, {2, 0, 1, 0, 0}) +
                             fields(1, {1, 0, 9, 9, 9, 255, 1, 0, 'a', 0, 0, 80, 80, 80, 255}));
  const std::string old_palette = Ase::chunk(4, fields(1, {1, 0, 1, 1, 80, 80, 80}));
  CHECK(one_cel(32, rgba(wanted), palette) == wanted);
  CHECK(one_cel(16, fields(1, {7, 0, 80, 255}), palette) == wanted);
  CHECK(one_cel(8, fields(1, {0, 1}), palette) == wanted);
  CHECK(one_cel(8, fields(1, {0, 1}), old_palette) == wanted);
}

TEST_CASE("only Aseprite's visible layers are drawn, in order, and a linked cel is its original") {
  const std::string both_blue = rgba({blue, blue});
  const std::string file =
      Ase{.frames = {{Ase::layer(), Ase::layer(), Ase::layer(0), Ase::layer(0, 1),
                      Ase::layer(1, 0, 1), Ase::layer(65), Ase::cel(1, 1, 2, rgba({green, blue})),
                      Ase::cel(0, -1, 3, rgba({blue, red, red})), Ase::cel(2, 0, 2, both_blue),
                      Ase::cel(4, 0, 2, both_blue), Ase::cel(5, 0, 2, both_blue)},
                     {Ase::cel(1, 0, 2, rgba({green, clear}))},
                     {Ase::linked_cel(1, 1)},
                     {Ase::cel(0, 0, 2, both_blue, 1), Ase::linked_cel(1, 1)}}}
          .bytes();
  CHECK(pixels_in(file, 0) == Row{red, green});
  CHECK(pixels_in(file, 2) == Row{green, clear});
  CHECK(pixels_in(file, 3) == Row{blue, blue});
}

TEST_CASE("an Aseprite file that would be drawn wrongly is refused") {
  const auto read = [](const std::vector<std::string>& chunks) {
    return decode(Ase{.frames = {chunks}}.bytes());
  };
  const std::string cel = Ase::cel(0, 0, 1, rgba({red}));
  CHECK_THROWS_WITH(read({Ase::layer(1, 0, 0, 1), cel}), Contains("'Ink' has a blend mode"));
  CHECK_NOTHROW(read({Ase::layer(0, 0, 0, 1), cel}));
  CHECK_THROWS_WITH(read({cel}), Contains("a layer that is not there"));
  CHECK_THROWS_WITH(read({Ase::layer(), Ase::linked_cel(0, 0)}), Contains("linked"));
  CHECK_THROWS_WITH(read({Ase::layer(), Ase::cel(0, 0, 2, rgba({red}))}), Contains("unpack"));
  CHECK_THROWS_WITH(read({Ase::tags({{"walk", 0, 1}})}), Contains("'walk' names frames"));
}

}  // namespace
}  // namespace framelock::art
