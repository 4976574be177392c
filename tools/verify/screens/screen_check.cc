#include "tools/verify/screens/screen_check.h"

#include <algorithm>

#include "tools/base/file.h"

namespace framelock::verify {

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
    std::optional<ScreenDifference> difference = compare((*golden)[seat], picture[seat]);
    if (!difference) continue;
    differs = true;
    difference->frame = frame;
    difference->seat = seat;
    if (result_.differences.size() < ScreenComparison::max_differences_kept)
      result_.differences.push_back(*std::move(difference));
  }
  result_.differing_pictures += differs ? 1 : 0;
}

std::optional<ScreenDifference> ScreenCheck::compare(const machines::Screen& golden,
                                                     const machines::Screen& now) const {
  if (golden.pixels == now.pixels) return std::nullopt;
  std::size_t count = 0;
  int left = now.width;
  int top = now.height;
  int right = 0;
  int bottom = 0;
  for (std::size_t at = 0; at < now.pixels.size(); ++at) {
    if (golden.pixels[at] == now.pixels[at] || !is_compared_[at]) continue;
    ++count;
    const int x = static_cast<int>(at) % now.width;
    const int y = static_cast<int>(at) / now.width;
    left = std::min(left, x);
    top = std::min(top, y);
    right = std::max(right, x + 1);
    bottom = std::max(bottom, y + 1);
  }
  if (count == 0) return std::nullopt;
  return {{.pixels = count,
           .box = {left, top, right - left, bottom - top},
           .golden = PackedScreen(golden),
           .now = PackedScreen(now)}};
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
