#include "tools/verify/screens/screen_golden.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/text.h"
#include "tools/formats/game_rules.h"

namespace framelock::verify {
namespace {

constexpr std::size_t picture_width = formats::whole_screen.width;
constexpr std::size_t picture_height = formats::whole_screen.height;

// An image editor may drop this note, and the image is then of the first version.
constexpr const char* screens_keyword = "framelock screens";
constexpr int screens_version = 1;

}  // namespace

ScreenGoldenReader::ScreenGoldenReader(std::istream& stream, const std::filesystem::path& name,
                                       std::size_t seats)
    : name_(name),
      png_(stream, name),
      row_(seats * picture_width),
      picture_(seats, {picture_width, picture_height,
                       std::vector<std::uint32_t>(picture_width * picture_height)}) {
  if (const std::string_view version = png_.text(screens_keyword); !version.empty()) {
    try {
      check_version("picture golden", version, screens_version);
    } catch (const InputError& error) {
      throw InputError(name, error.what());
    }
  }
  if (!misfit(png_.height() / picture_height)) pictures_left_ = png_.height() / picture_height;
}

const Picture* ScreenGoldenReader::next() {
  if (pictures_left_ == 0) return nullptr;
  --pictures_left_;
  for (std::size_t y = 0; y < picture_height; ++y) {
    png_.read_rows(row_);
    for (std::size_t seat = 0; seat < picture_.size(); ++seat) {
      std::copy_n(&row_[seat * picture_width], picture_width,
                  &picture_[seat].pixels[y * picture_width]);
    }
  }
  return &picture_;
}

std::optional<InputError> ScreenGoldenReader::misfit(std::size_t pictures) const {
  if (png_.width() == row_.size() && png_.height() == pictures * picture_height) return {};
  return InputError(
      name_, fmt::format("is {} by {} pixels, and its replay has {}, which is {} by {}; restore "
                         "it, or if other frames are now pictured, run framelock bless --screens",
                         png_.width(), png_.height(), counted(pictures, "picture"), row_.size(),
                         pictures * picture_height));
}

void ScreenGoldenWriter::add(const Picture& picture) {
  pictures_.emplace_back(picture.begin(), picture.end());
}

std::string ScreenGoldenWriter::png() const {
  const auto for_each_row = [&](const PngSource::RowSink& take) {
    for (const std::vector<PackedScreen>& packed : pictures_) {
      Picture picture;
      for (const PackedScreen& screen : packed) picture.push_back(screen.unpack());
      std::vector<std::uint32_t> row(picture.size() * picture_width);
      for (std::size_t y = 0; y < picture_height; ++y) {
        for (std::size_t seat = 0; seat < picture.size(); ++seat) {
          std::copy_n(&picture[seat].pixels[y * picture_width], picture_width,
                      &row[seat * picture_width]);
        }
        take(row);
      }
    }
  };
  const std::string version = std::to_string(screens_version);
  return encode_png({pictures_.front().size() * picture_width, pictures_.size() * picture_height,
                     for_each_row, screens_keyword, version.c_str()});
}

}  // namespace framelock::verify
