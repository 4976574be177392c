#include "tools/search/random_walk.h"

#include "tools/search/inputs.h"

namespace framelock::search {

sim::Pad RandomWalk::random_pad(sim::Pad buttons) {
  return limited_to(buttons, {static_cast<std::uint16_t>(random_.roll(1024) & random_.roll(1024))});
}

void RandomWalk::play(const std::function<sim::Pad()>& next_pad,
                      const std::function<void()>& look) {
  playhead_.go_to(start_);
  look();
  try {
    while (playhead_.frame() < frames && budget_.has_time()) {
      const sim::Pad pad = next_pad();
      playhead_.play({1 + random_.roll(24), {pad}}, [&] {
        look();
        return playhead_.frame() < frames;
      });
    }
  } catch (const machines::Fault& fault) {
    if (fault.is_slow) throw;
  }
}

}  // namespace framelock::search
