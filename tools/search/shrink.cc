#include "tools/search/shrink.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace framelock::search {
namespace {

// Lower is better. Frames and lines count first, and then buttons.
std::pair<std::uint64_t, std::uint64_t> complexity(const Inputs& inputs) {
  constexpr std::uint64_t frames_worth_a_line = 4;
  std::uint64_t buttons = 0;
  for (const formats::Hold& hold : inputs) {
    for (const sim::Pad pad : hold.pads) buttons += std::popcount(pad.bits);
  }
  return {count_frames(inputs) + frames_worth_a_line * inputs.size(), buttons};
}

class Shrinker {
 public:
  Shrinker(Inputs inputs, const EventFinder& find_event, std::uint64_t frame_budget)
      : best_(std::move(inputs)), find_event_(find_event), frames_left_(frame_budget) {}

  Inputs run() {
    for (Inputs::size_type kept = 1; kept > 0 && frames_left_ > 0;) {
      kept = 0;
      for (std::size_t run = std::bit_floor(best_.size()); run > 0; run /= 2) {
        for (std::size_t at = 0; has_hold(at); at += run) {
          while (has_hold(at) && (drop(at, run) || blend(at, run))) ++kept;
        }
      }
      for (std::size_t at = 0; has_hold(at); ++at) {
        while (has_hold(at) && (shorten(at) || release(at))) ++kept;
      }
    }
    return best_;
  }

 private:
  bool has_hold(std::size_t at) const { return at < best_.size() && frames_left_ > 0; }

  // Keeps the edit if the event still happens, and the result is plainer.
  bool attempt(const std::function<void(Inputs&)>& edit) {
    if (frames_left_ == 0) return false;
    Inputs edited = best_;
    edit(edited);
    frames_left_ -= std::min<std::uint64_t>(frames_left_, count_frames(best_));
    const auto frame = find_event_(edited);
    if (!frame) return false;
    edited = first_frames(edited, *frame);
    if (complexity(edited) >= complexity(best_)) return false;
    best_ = std::move(edited);
    return true;
  }

  static std::span<formats::Hold> part(Inputs& inputs, std::size_t at, std::size_t run) {
    return std::span(inputs).subspan(at, std::min(run, inputs.size() - at));
  }

  bool drop(std::size_t at, std::size_t run) {
    return attempt([&](Inputs& inputs) {
      for (formats::Hold& hold : part(inputs, at, run)) hold.frames = 0;
    });
  }

  // Gives a run of holds the buttons of the hold before it, or of the one after.
  bool blend(std::size_t at, std::size_t run) {
    const auto take_from = [&](std::size_t other) {
      return attempt([&](Inputs& inputs) {
        for (formats::Hold& hold : part(inputs, at, run)) hold.pads = best_[other].pads;
      });
    };
    return (at > 0 && take_from(at - 1)) || (at + run < best_.size() && take_from(at + run));
  }

  bool shorten(std::size_t at) {
    for (std::uint32_t cut = best_[at].frames / 2; cut > 0; cut /= 2) {
      if (attempt([&](Inputs& inputs) { inputs[at].frames -= cut; })) return true;
    }
    return false;
  }

  bool release(std::size_t at) {
    for (std::size_t seat = 0; seat < sim::max_players; ++seat) {
      for (unsigned held = best_[at].pads[seat].bits; held != 0; held &= held - 1) {
        const auto button = static_cast<std::uint16_t>(1U << std::countr_zero(held));
        if (attempt([&](Inputs& inputs) { inputs[at].pads[seat].bits ^= button; })) return true;
      }
    }
    return false;
  }

  Inputs best_;
  const EventFinder& find_event_;
  std::uint64_t frames_left_;
};

}  // namespace

Inputs shrink(Inputs inputs, const EventFinder& find_event, std::uint64_t frame_budget) {
  return Shrinker(std::move(inputs), find_event, frame_budget).run();
}

}  // namespace framelock::search
