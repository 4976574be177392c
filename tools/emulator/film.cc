// Films the ROM playing a replay, for the documentation.

#include <fmt/core.h>
#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

#include "tools/emulator/console.h"
#include "tools/emulator/rom_image.h"
#include "tools/formats/load_replay.h"

namespace framelock::emulator {
namespace {

// Browsers slow down a GIF whose pictures are much shorter than this.
constexpr int frames_per_picture = 2;
constexpr int frames_of_verdict = 120;
constexpr int zoom = 2;
constexpr int width = Console::width * zoom;
constexpr int height = Console::height * zoom;
constexpr GifByteType unchanged = 0;

using Picture = std::vector<GifByteType>;

struct Film {
  std::map<std::uint32_t, GifByteType> colours;  // from 1; the ROM has far fewer than 255
  std::vector<Picture> pictures;

  void add(std::span<const std::uint32_t> pixels) {
    Picture& picture = pictures.emplace_back();
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const std::uint32_t colour = pixels[y / zoom * Console::width + x / zoom] & 0xFFFFFF;
        picture.push_back(colours.try_emplace(colour, colours.size() + 1).first->second);
      }
    }
  }
};

Film shoot(const Script& script) {
  Console console(replay_rom(script), {.draws = true});
  while (console.probe().worlds_published < 2) console.run_frame();
  Film film;
  for (std::size_t frame = 0; frame < script.pads.size() + frames_of_verdict; ++frame) {
    console.run_frame();
    if (frame % frames_per_picture == 0) film.add(console.picture());
  }
  return film;
}

void check(int status) {
  if (status == GIF_ERROR) throw std::runtime_error("cannot write the GIF");
}

void put_endless_loop(GifFileType* gif) {
  constexpr std::string_view application = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
  check(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
  check(EGifPutExtensionBlock(gif, application.size(), application.data()));
  check(EGifPutExtensionBlock(gif, for_ever.size(), for_ever.data()));
  check(EGifPutExtensionTrailer(gif));
}

void put_picture(GifFileType* gif, const Film& film, int index) {
  const auto hundredths = [](int pictures) { return pictures * frames_per_picture * 100 / 60; };
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false,
                                     hundredths(index + 1) - hundredths(index), unchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  check(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
  Picture changes = film.pictures[index];
  if (index > 0) {
    std::ranges::transform(changes, film.pictures[index - 1], changes.begin(),
                           [](auto now, auto before) { return now == before ? unchanged : now; });
  }
  check(EGifPutImageDesc(gif, 0, 0, width, height, false, nullptr));
  check(EGifPutLine(gif, changes.data(), width * height));
}

void write_gif(const Film& film, const char* path) {
  std::array<GifColorType, 256> table{};
  for (const auto& [colour, index] : film.colours) {
    table[index] = {static_cast<GifByteType>(colour), static_cast<GifByteType>(colour >> 8),
                    static_cast<GifByteType>(colour >> 16)};
  }
  const ColorMapObject palette{table.size(), 8, false, table.data()};
  GifFileType* gif = EGifOpenFileName(path, false, nullptr);
  check(gif ? GIF_OK : GIF_ERROR);
  EGifSetGifVersion(gif, true);
  check(EGifPutScreenDesc(gif, width, height, 8, 0, &palette));
  put_endless_loop(gif);
  for (int index = 0; index < std::ssize(film.pictures); ++index) put_picture(gif, film, index);
  check(EGifCloseFile(gif, nullptr));
}

}  // namespace
}  // namespace framelock::emulator

int main(int argc, char** argv) try {
  using namespace framelock;
  if (argc != 3) throw std::runtime_error("usage: film REPLAY OUTPUT.gif");
  emulator::write_gif(emulator::shoot(emulator::Script::of(formats::load_replay(argv[1]))),
                      argv[2]);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
