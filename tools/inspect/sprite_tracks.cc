#include "tools/inspect/sprite_tracks.h"

#include <algorithm>
#include <cmath>

namespace framelock::inspect {
namespace {

// Powers of two come first, since a short move cannot tell 1000 from 1024.
constexpr std::array<std::int64_t, 23> usual_scales{
    1,    2,    4,     8,     16,    32,      64,      128, 256, 512,  1024,  2048,
    4096, 8192, 16384, 32768, 65536, 1 << 18, 1 << 20, 10,  100, 1000, 10'000};

// Positions and scrolls wrap at 256 pixels or a multiple, so only a short move can be told.
int short_move(int from, int to) { return static_cast<std::int8_t>(to - from); }

// A stretch of frames over which a variable changed.
struct Change {
  std::size_t from = 0;
  std::size_t to = 0;
  double amount = 0;
};

// A sprite may be drawn up to this many frames after its variable changes.
constexpr std::size_t longest_delay = 2;

std::vector<Change> changes_of(std::span<const double> values) {
  constexpr std::size_t most_changes = 200;
  std::vector<Change> all;
  for (std::size_t from = 0; from < values.size(); ++from) {
    const std::size_t to = from + (from % 2 == 0 ? 6 : 24);
    if (to + longest_delay >= values.size()) continue;
    const double amount = values[to] - values[from];
    if (std::isfinite(amount) && amount != 0) all.push_back({from, to, amount});
  }
  std::vector<Change> spread;
  for (std::size_t i = 0; i < all.size(); i += (all.size() / most_changes) | 1)
    spread.push_back(all[i]);
  return spread;
}

}  // namespace

void SpriteTracks::add(const emulator::Target& console) {
  constexpr std::uint32_t oam = 0x0700'0000;
  constexpr std::uint32_t first_scroll = 0x0400'0010;
  constexpr std::uint32_t mode_bits = 0x300;
  constexpr std::uint32_t hidden = 0x200;
  Frame& frame = frames_.emplace_back();
  for (std::uint32_t sprite = 0; sprite < sprite_count; ++sprite) {
    const std::uint32_t attributes = console.read(oam + 8 * sprite, 4);
    const bool is_shown = (attributes & mode_bits) != hidden;
    frame.sprites[0][sprite] = static_cast<std::int16_t>(is_shown ? attributes >> 16 & 0x1FF : -1);
    frame.sprites[1][sprite] = static_cast<std::int16_t>(is_shown ? attributes & 0xFF : -1);
  }
  for (std::uint32_t at = 0; at < 2 * background_count; ++at)
    frame.scrolls[at % 2][at / 2] = console.read(first_scroll + 2 * at, 2);
}

std::optional<std::int64_t> SpriteTracks::scale_of(std::span<const double> values,
                                                   Axis axis) const {
  constexpr int shortest_move = 4;  // pixels; rounding blurs a shorter one
  const auto along = static_cast<std::size_t>(axis);
  const std::vector<Change> changes = changes_of(values);
  std::array<std::size_t, usual_scales.size()> best{};
  const auto count_votes = [&](std::size_t sprite, std::size_t background, std::size_t delay) {
    std::array<std::size_t, usual_scales.size()> votes{};
    for (const Change& change : changes) {
      const Frame& from = frames_[change.from + delay];
      const Frame& to = frames_[change.to + delay];
      if (from.sprites[along][sprite] < 0 || to.sprites[along][sprite] < 0) continue;
      const int pixels = short_move(from.sprites[along][sprite] + from.scrolls[along][background],
                                    to.sprites[along][sprite] + to.scrolls[along][background]);
      if (std::abs(pixels) < shortest_move) continue;
      // A game's y may point upward.
      const double amount = axis == Axis::y ? std::copysign(change.amount, pixels) : change.amount;
      for (std::size_t i = 0; i < votes.size(); ++i)
        votes[i] += std::abs(amount / static_cast<double>(usual_scales[i]) - pixels) <= 1 ? 1 : 0;
    }
    for (std::size_t i = 0; i < votes.size(); ++i) best[i] = std::max(best[i], votes[i]);
  };
  for (std::size_t sprite = 0; sprite < sprite_count; ++sprite) {
    for (std::size_t background = 0; background <= background_count; ++background) {
      for (std::size_t delay = 0; delay <= longest_delay; ++delay)
        count_votes(sprite, background, delay);
    }
  }
  // A sprite moves between slots of OAM, so no one slot need follow it all the way.
  const auto* const winner = std::ranges::max_element(best);
  if (*winner < std::max<std::size_t>(changes.size() / 5, 3)) return std::nullopt;
  return usual_scales[winner - best.begin()];
}

}  // namespace framelock::inspect
