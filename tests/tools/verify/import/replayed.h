#pragma once

#include <filesystem>

#include "tools/cartridge/rom_replay.h"
#include "tools/verify/play.h"

namespace framelock::testing {

inline sim::World world_after(const std::filesystem::path& replay) {
  sim::World world;
  verify::play(machines::Loader().load(replay),
               {.on_frame = [&](machines::Playhead& playhead, const formats::Hold&) {
                 world = cartridge::world_of(playhead).simple();
               }});
  return world;
}

}  // namespace framelock::testing
