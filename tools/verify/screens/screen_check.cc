#include "tools/verify/screens/screen_check.h"

#include <algorithm>

#include "tools/base/file.h"

namespace framelock::verify {
namespace {

struct ChangedPixels {
  std::size_t count = 0;
  formats::PixelBox box;
};

std::optional<ChangedPixels> changed_pixels(const machines::Screen& golden,
                                            const machines::Screen& now,
                                            const std::vector<bool>& is_compared) {
  if (golden.pixels == now.pixels) return std::nullopt;
  std::size_t count = 0;
  int left = now.width;
  int top = now.height;
  int right = 0;
  int bottom = 0;
  for (std::size_t at = 0; at < now.pixels.size(); ++at) {
    if (golden.pixels[at] == now.pixels[at] || !is_compared[at]) continue;
    ++count;
    const int x = static_cast<int>(at) % now.width;
    const int y = static_cast<int>(at) / now.width;
    left = std::min(left, x);
    top = std::min(top, y);
    right = std::max(right, x + 1);
    bottom = std::max(bottom, y + 1);
  }
  if (count == 0) return std::nullopt;
  return ChangedPixels{count, {left, top, right - left, bottom - top}};
}

}  // namespace

ScreenCheck::ScreenCheck(const ScreenGolden& golden, const formats::GameRules& rules,
                         std::size_t seats)
    : is_compared_(rules.compared_pixels()),
      result_{.has_golden = !golden.file.empty(), .ignored = rules.screen_ignore} {
  if (!result_.has_golden) return;
  file_ = open_file(golden.file);
  golden_.emplace(file_, golden.name, seats);
}

void ScreenCheck::add(std::uint32_t frame, const Picture& picture) {
  ++result_.pictures;
  const Picture* const golden = golden_ ? golden_->next() : nullptr;
  if (golden == nullptr) return;
  bool differs = false;
  for (std::size_t seat = 0; seat < picture.size(); ++seat) {
    const auto changed = changed_pixels((*golden)[seat], picture[seat], is_compared_);
    if (!changed) continue;
    differs = true;
    if (result_.differences.size() == ScreenComparison::max_differences_kept) break;
    result_.differences.push_back({frame, seat, changed->count, changed->box,
                                   PackedScreen((*golden)[seat]), PackedScreen(picture[seat])});
  }
  result_.differing_pictures += differs ? 1 : 0;
}

ScreenComparison ScreenCheck::finish(bool is_whole) {
  if (golden_ && is_whole) result_.misfit = golden_->misfit(result_.pictures);
  if (result_.misfit) {
    result_.differing_pictures = 0;
    result_.differences.clear();
  }
  return std::move(result_);
}

}  // namespace framelock::verify
