#pragma once

#include <SDL2/SDL.h>

#include <memory>

namespace framelock::play {

template <auto destroy>
struct SdlRelease {
  void operator()(auto* object) const { destroy(object); }
};

template <class T, auto destroy>
using SdlPointer = std::unique_ptr<T, SdlRelease<destroy>>;

// Keeps one part of SDL running. It may have failed to start.
class SdlSubsystem {
 public:
  explicit SdlSubsystem(Uint32 flag) : flag_(SDL_InitSubSystem(flag) == 0 ? flag : 0) {}
  SdlSubsystem(const SdlSubsystem&) = delete;
  SdlSubsystem& operator=(const SdlSubsystem&) = delete;
  ~SdlSubsystem() { SDL_QuitSubSystem(flag_); }

  bool started() const { return flag_ != 0; }

 private:
  Uint32 flag_;
};

}  // namespace framelock::play
