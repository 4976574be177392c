#pragma once

#include <functional>

#include "tools/gba/emulator/target.h"
#include "tools/machines/loader/loader.h"
#include "tools/machines/playhead.h"

namespace framelock::inspect {

inline const emulator::Target& console_of(machines::Playhead& playhead) {
  return playhead.machine().as<machines::Debugger>()->console(0);
}

// Plays a replay without its checks, and calls `on_frame` after each frame. Throws InputError, or
// the replay's own Fault.
inline void play_through(const formats::Replay& replay, machines::Playhead& playhead,
                         const std::function<void()>& on_frame) {
  replay.for_each_step([&](const formats::Step& step) {
    playhead.perform(step, replay.path, [&](const formats::Hold&) { on_frame(); });
  });
}

}  // namespace framelock::inspect
