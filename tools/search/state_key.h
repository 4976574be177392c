#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "tools/machines/playhead.h"
#include "tools/search/survey.h"

namespace framelock::search {

// A search keeps one state from each cell of the state space. This is the size of those cells.
struct Resolution {
  // These are exponents of two, in pixels and in pixels a frame.
  struct Size {
    int position = 0;
    int speed = 0;
  };

  static constexpr int finest = -31;

  Size air;
  Size ground;                   // finer, because where a jump starts decides where it ends
  std::uint32_t air_stride = 1;  // frames between changes of buttons

  // An exact cell is one state, so a search that runs out of cells has tried everything.
  constexpr bool is_exact() const { return air.position == finest; }
};

// These run from the coarsest to the exact.
inline constexpr std::array<Resolution, 6> resolutions{{
    {.air = {3, 0}, .ground = {1, -1}, .air_stride = 6},
    {.air = {2, -1}, .ground = {0, -2}, .air_stride = 4},
    {.air = {1, -1}, .ground = {-1, -3}, .air_stride = 2},
    {.air = {0, -2}, .ground = {-2, -4}, .air_stride = 1},
    {.air = {-2, -4}, .ground = {-4, -6}, .air_stride = 1},
    {.air = {Resolution::finest, Resolution::finest},
     .ground = {Resolution::finest, Resolution::finest}},
}};

struct StateCell {
  std::array<std::uint64_t, 3> words{};

  bool operator==(const StateCell&) const = default;

  std::uint32_t hash() const {
    std::uint64_t mixed = 0;
    for (const std::uint64_t word : words) {
      mixed = (mixed ^ mixed >> 29 ^ word) * 0x9E3779B97F4A7C15U;
    }
    return static_cast<std::uint32_t>((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U >> 32);
  }
};

// Maps a game's states to cells at one resolution.
class StateKey {
 public:
  // Says what tells states apart besides their poses and columns.
  struct Detail {
    bool minds_time = false;              // the same place at another time is another cell
    const HiddenState* hidden = nullptr;  // so is the same place with other hidden state
    bool waits_for_hidden = false;        // a player who stands still waits until that changes
  };

  // `survey` and the hidden state must outlive it.
  StateKey(const machines::Playhead& playhead, const Survey& survey, const Resolution& resolution,
           const Detail& detail);

  // Returns the player's pose. Parts that the game has no column for are worked out from `before`.
  machines::Pose look(const machines::Playhead& playhead, const machines::Pose& before,
                      std::size_t seat = 0) const {
    machines::Pose pose = playhead.pose(seat);
    if (is_missing_any_) [[unlikely]]
      complete(pose, before);
    return pose;
  }

  StateCell cell_of(machines::Playhead& playhead, const machines::Pose& pose,
                    std::size_t seat = 0) const {
    const Resolution::Size shift = pose.can_take_off ? ground_ : air_;
    // A speed that is still building up is too small for the resolution to tell from a coast.
    const int leaning = pose.on_ground ? 0 : playhead.pads()[seat].direction() + 1;
    std::uint64_t mode = playhead.hints() != nullptr ? playhead.hints()->mode(seat) : 0;
    mode = mode << 2 | static_cast<unsigned>(leaning);
    if (!is_plain_) mode = rest_of_mode(playhead, pose, seat, mode);
    return {{pair(pose.x >> shift.position, pose.y >> shift.position),
             pair(pose.vx >> shift.speed, pose.vy >> shift.speed), mode}};
  }

  // Returns whether a cell depends on the frame before, so that a snapshot alone does not give it.
  bool looks_back() const { return is_missing_any_; }

  // Returns whether a player who stands still may come to another cell.
  bool may_wait() const { return may_wait_; }

 private:
  static std::uint64_t pair(std::int32_t high, std::int32_t low) {
    return std::uint64_t{static_cast<std::uint32_t>(high)} << 32 | static_cast<std::uint32_t>(low);
  }

  void complete(machines::Pose& pose, const machines::Pose& before) const;
  std::uint64_t rest_of_mode(machines::Playhead& playhead, const machines::Pose& pose,
                             std::size_t seat, std::uint64_t mode) const;

  const formats::Columns& columns_;
  const Survey& survey_;
  const HiddenState* hidden_;
  Resolution resolution_;
  Resolution::Size air_;  // shifts
  Resolution::Size ground_;
  bool minds_time_;
  bool is_missing_any_;
  bool is_plain_;  // the pose is all that matters
  bool may_wait_;
};

}  // namespace framelock::search
