#include "tools/emulator/window.h"

#include <fmt/core.h>

#include <string_view>

#include "tools/emulator/console.h"
#include "tools/formats/error.h"

namespace framelock::emulator {
namespace {

constexpr int first_zoom = 3;

template <class T>
T* checked(T* made) {
  if (!made) throw formats::InputError(fmt::format("cannot open a window: {}", SDL_GetError()));
  return made;
}

// With no display, SDL settles for a driver that shows nothing.
bool is_unseen_by_accident() {
  return SDL_GetCurrentVideoDriver() == std::string_view("offscreen") &&
         !SDL_GetHint(SDL_HINT_VIDEODRIVER);
}

}  // namespace

Window::Window() {
  if (!video_.started() || is_unseen_by_accident()) {
    throw formats::InputError(
        "there is no display to open a window on; set DISPLAY, or write a ROM for another "
        "emulator with `framelock-gba rom`");
  }
  window_.reset(checked(SDL_CreateWindow("framelock", SDL_WINDOWPOS_UNDEFINED,
                                         SDL_WINDOWPOS_UNDEFINED, Console::width * first_zoom,
                                         Console::height * first_zoom, SDL_WINDOW_RESIZABLE)));
  SDL_SetWindowMinimumSize(window_.get(), Console::width, Console::height);
  renderer_.reset(checked(SDL_CreateRenderer(window_.get(), -1, 0)));
  SDL_RenderSetLogicalSize(renderer_.get(), Console::width, Console::height);
  texture_.reset(
      checked(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_XBGR8888,
                                SDL_TEXTUREACCESS_STREAMING, Console::width, Console::height)));
}

void Window::show(std::span<const std::uint32_t> picture) {
  SDL_UpdateTexture(texture_.get(), nullptr, picture.data(), Console::width * sizeof picture[0]);
  SDL_RenderClear(renderer_.get());
  SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
  SDL_RenderPresent(renderer_.get());
}

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::toggle_full_screen() {
  const bool is_full = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window_.get(), is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

}  // namespace framelock::emulator
