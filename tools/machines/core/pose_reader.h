#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "tools/machines/core/layout.h"
#include "tools/machines/game.h"

namespace framelock::machines {

// Does what Machine::pose does, for a snapshot whose fields are integers. A search asks on every
// frame, and going by the columns would take half as long as the core's tick.
class PoseReader {
 public:
  // Returns nothing if one of the pose's fields is a float.
  static std::optional<PoseReader> of(const CoreLayout& layout) {
    const formats::Columns& columns = layout.columns;
    for (const auto index :
         {columns.x, columns.y, columns.vx, columns.vy, columns.status, columns.on_ground}) {
      if (index && columns[*index].kind == formats::Column::Kind::float32) return std::nullopt;
    }
    return PoseReader(layout);
  }

  Pose read(const std::uint8_t* snapshot, std::size_t seat) const {
    const auto length = [&](const Length& each) {
      constexpr double far = 1 << 30;
      const double units = static_cast<double>(each.member.read(snapshot, seat)) * each.unit;
      return static_cast<std::int32_t>(std::clamp(units, -far, far));
    };
    Pose pose{length(x_), length(y_), length(vx_), length(vy_)};
    pose.can_take_off = pose.on_ground = on_ground_.read(snapshot, seat) != 0;
    for (const auto& [raw, status] : endings_) {
      if (status_.read(snapshot, seat) == raw) pose.status = status;
    }
    return pose;
  }

 private:
  struct Length {
    sim::StateField member;
    double unit = 0;  // of a pose, for each raw one
  };

  explicit PoseReader(const CoreLayout& layout)
      : x_(length_of(layout, layout.columns.x)),
        y_(length_of(layout, layout.columns.y)),
        vx_(length_of(layout, layout.columns.vx)),
        vy_(length_of(layout, layout.columns.vy)),
        status_(member_of(layout, layout.columns.status)),
        on_ground_(member_of(layout, layout.columns.on_ground)) {
    if (const auto index = layout.columns.status) {
      for (const auto& [raw, word] : layout.columns[*index].choices) {
        const sim::Status status = status_named(word);
        if (status != sim::Status::playing) endings_.emplace_back(raw, status);
      }
    }
  }

  // A missing field reads 0.
  static sim::StateField member_of(const CoreLayout& layout, std::optional<std::size_t> column) {
    return column ? layout.fields[*column - formats::first_game_column] : sim::StateField{};
  }

  static Length length_of(const CoreLayout& layout, std::optional<std::size_t> column) {
    const auto scale = static_cast<double>(column ? layout.columns[*column].scale : 1);
    return {member_of(layout, column), Traits::usual_pose_scale / scale};
  }

  Length x_, y_, vx_, vy_;
  sim::StateField status_, on_ground_;
  std::vector<std::pair<std::int64_t, sim::Status>> endings_;
};

}  // namespace framelock::machines
