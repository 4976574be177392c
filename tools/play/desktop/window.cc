#include "tools/play/desktop/window.h"

#include <fmt/core.h>

#include <string_view>
#include <vector>

#include "tools/base/error.h"
#include "tools/gba/emulator/console.h"

namespace framelock::play {
namespace {

constexpr int gap = 2;  // pixels between screens

SDL_Rect place_of(std::size_t screen) {
  return {static_cast<int>(screen % 2) * (emulator::screen_width + gap),
          static_cast<int>(screen / 2) * (emulator::screen_height + gap), emulator::screen_width,
          emulator::screen_height};
}

template <class T>
T* checked(T* made) {
  if (!made) throw InputError(fmt::format("cannot open a window: {}", SDL_GetError()));
  return made;
}

// With no display, SDL settles for a driver that shows nothing.
bool is_unseen_by_accident() {
  return SDL_GetCurrentVideoDriver() == std::string_view("offscreen") &&
         !SDL_GetHint(SDL_HINT_VIDEODRIVER);
}

}  // namespace

Window::Window(std::size_t screens) {
  if (!video_.started() || is_unseen_by_accident()) {
    throw InputError(
        "there is no display to open a window on; set DISPLAY, or write a ROM for another "
        "emulator with `framelock-gba rom`");
  }
  const int width = place_of(screens > 1 ? 1 : 0).x + emulator::screen_width;
  const int height = place_of(screens - 1).y + emulator::screen_height;
  const int zoom = screens > 1 ? 2 : 3;
  window_.reset(
      checked(SDL_CreateWindow("framelock", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                               width * zoom, height * zoom, SDL_WINDOW_RESIZABLE)));
  SDL_SetWindowMinimumSize(window_.get(), width, height);
  renderer_.reset(checked(SDL_CreateRenderer(window_.get(), -1, 0)));
  SDL_RenderSetLogicalSize(renderer_.get(), width, height);
  texture_.reset(checked(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_XBGR8888,
                                           SDL_TEXTUREACCESS_STREAMING, width, height)));
  const std::vector<std::uint32_t> black(static_cast<std::size_t>(width) * height);
  SDL_UpdateTexture(texture_.get(), nullptr, black.data(), width * int{sizeof black[0]});
}

void Window::draw(std::size_t screen, std::span<const std::uint32_t> picture) {
  const SDL_Rect place = place_of(screen);
  SDL_UpdateTexture(texture_.get(), &place, picture.data(),
                    emulator::screen_width * sizeof picture[0]);
}

void Window::present() {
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

}  // namespace framelock::play
