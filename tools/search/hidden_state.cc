#include "tools/search/hidden_state.h"

#include <algorithm>
#include <functional>

#include "tools/base/hash.h"
#include "tools/search/random_walk.h"
#include "tools/search/resolution.h"

namespace framelock::search {

HiddenState::HiddenState(const machines::GamePointer& game, sim::Pad buttons,
                         const Budget& budget) {
  constexpr int walks = 3;
  RandomWalk walk(game, budget);
  machines::Bytes before;
  machines::Bytes now;
  machines::Bytes changes;  // of each byte, in one walk
  static_assert(RandomWalk::frames <= UINT8_MAX);
  const auto count_changes = [&] {
    std::swap(before, now);
    now.clear();
    walk.playhead().machine().dump(now);
    changes.resize(std::max(changes.size(), now.size()));
    const std::size_t shared = std::min(before.size(), now.size());
    for (std::size_t at = 0; at < shared; ++at) changes[at] += before[at] != now[at] ? 1 : 0;
  };
  const auto mask_changing = [&](sim::Pad pressed, std::uint32_t most_changes) {
    now.clear();
    changes.clear();
    walk.play([&] { return walk.random_pad(pressed); }, count_changes);
    mask_.resize(std::max(mask_.size(), changes.size()), UINT8_MAX);
    for (std::size_t at = 0; at < changes.size(); ++at) {
      if (changes[at] > most_changes) mask_[at] = 0;
    }
  };
  mask_changing({}, 1);
  has_clock_ = std::ranges::count(mask_, 0) > 0;
  for (int i = 0; i < walks; ++i) mask_changing(buttons, RandomWalk::frames / RandomWalk::seldom);
}

std::uint64_t HiddenState::hash(const machines::Machine& machine) const {
  thread_local machines::Bytes bytes;
  bytes.clear();
  machine.dump(bytes);
  std::ranges::transform(bytes, mask_, bytes.begin(), std::bit_and<std::uint8_t>{});
  return hash_of(bytes);
}

}  // namespace framelock::search
