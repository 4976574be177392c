#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "tools/play/desktop/sdl.h"

namespace framelock::play {

// A resizable window that shows the pictures of up to four consoles, two to a row.
class Window {
 public:
  // Throws InputError if there is no display.
  explicit Window(std::size_t screens = 1);

  void draw(std::size_t screen, std::span<const std::uint32_t> picture);
  void present();
  void set_title(const std::string& title);
  void toggle_full_screen();

 private:
  SdlSubsystem video_{SDL_INIT_VIDEO};
  SdlPointer<SDL_Window, SDL_DestroyWindow> window_;
  SdlPointer<SDL_Renderer, SDL_DestroyRenderer> renderer_;
  SdlPointer<SDL_Texture, SDL_DestroyTexture> texture_;
};

}  // namespace framelock::play
