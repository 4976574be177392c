#pragma once

#include <cstdint>
#include <span>

#include "tools/play/desktop/sdl.h"

namespace framelock::play {

// It stays silent on a machine that has no sound.
class Speaker {
 public:
  Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker() { SDL_CloseAudioDevice(device_); }

  void play(std::span<const std::int16_t> samples) const;

 private:
  SdlSubsystem audio_{SDL_INIT_AUDIO};
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace framelock::play
