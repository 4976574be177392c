#pragma once

// Which frames show which pose.

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client-gba/format/art.h"
#include "tools/cartridge/art/image.h"
#include "tools/cartridge/art/sheet.h"

namespace framelock::art {

// The frames of each gba::Pose, in the order of play. A missing pose has no frames.
using Poses = std::array<std::vector<std::size_t>, gba::pose_count>;

// A layout that the user gives for a file that has none: "32x16 idle=1-2 walk=3-12 jump=13".
struct PoseLayout {
  std::optional<Size> frame_size = {};
  std::vector<Animation::Tag> tags = {};

  static PoseLayout parse(std::string_view text);
};

// A file may hold several characters, as in "Slime Idle". Tags that name none are preferred, and
// then the first character's.
Poses poses_by_tag(const std::vector<Animation::Tag>& tags);

// A grid has a pose in each row. A strip has one frame to stand on, and walks on the rest.
Poses poses_by_place(const std::vector<Animation::Frame>& frames, std::size_t columns);

// Returns the poses as text, in the form of a layout.
std::string describe(const Poses& poses);

}  // namespace framelock::art
