#include "tools/emulator/controls.h"

#include <utility>

namespace framelock::emulator {
namespace {

using sim::Button;

// By place on the keyboard, whatever its layout.
constexpr std::pair<SDL_Scancode, Button> keys[] = {
    {SDL_SCANCODE_LEFT, Button::left},
    {SDL_SCANCODE_RIGHT, Button::right},
    {SDL_SCANCODE_UP, Button::up},
    {SDL_SCANCODE_DOWN, Button::down},
    {SDL_SCANCODE_X, Button::a},
    {SDL_SCANCODE_SPACE, Button::a},
    {SDL_SCANCODE_Z, Button::b},
    {SDL_SCANCODE_A, Button::l},
    {SDL_SCANCODE_S, Button::r},
    {SDL_SCANCODE_RETURN, Button::start},
    {SDL_SCANCODE_BACKSPACE, Button::select},
};

constexpr std::pair<SDL_GameControllerButton, Button> controller_buttons[] = {
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Button::left},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Button::right},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, Button::up},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Button::down},
    {SDL_CONTROLLER_BUTTON_A, Button::a},
    {SDL_CONTROLLER_BUTTON_B, Button::b},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Button::l},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Button::r},
    {SDL_CONTROLLER_BUTTON_START, Button::start},
    {SDL_CONTROLLER_BUTTON_BACK, Button::select},
};

// Adds each button of a table whose control passes the test.
sim::Pad with_buttons(sim::Pad pad, const auto& table, auto is_down) {
  for (const auto& [control, button] : table) {
    if (is_down(control)) pad = pad.with(button);
  }
  return pad;
}

sim::Pad with_stick(sim::Pad pad, int tilt, Button back, Button forward) {
  constexpr int threshold = SDL_JOYSTICK_AXIS_MAX / 2;
  return tilt < -threshold ? pad.with(back) : tilt > threshold ? pad.with(forward) : pad;
}

std::optional<Request> request_of(const SDL_KeyboardEvent& key) {
  if (key.keysym.sym == SDLK_n) return Request::advance;
  if (key.repeat != 0) return std::nullopt;
  switch (key.keysym.sym) {
    case SDLK_ESCAPE: return Request::quit;
    case SDLK_p: return Request::freeze;
    case SDLK_r: return Request::restart;
    case SDLK_F11: return Request::full_screen;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<Request> Controls::poll() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    switch (event.type) {
      case SDL_QUIT: return Request::quit;
      case SDL_CONTROLLERDEVICEADDED:
      case SDL_CONTROLLERDEVICEREMOVED: open_controllers(); break;
      case SDL_CONTROLLERBUTTONDOWN:
        tapped_ = with_buttons(tapped_, controller_buttons,
                               [&](int button) { return button == event.cbutton.button; });
        break;
      case SDL_KEYUP: keys_down_.reset(event.key.keysym.scancode); break;
      case SDL_KEYDOWN:
        keys_down_.set(event.key.keysym.scancode);
        if (const auto request = request_of(event.key)) return request;
        tapped_ = with_buttons(tapped_, keys, [&](SDL_Scancode key) {
          return key == event.key.keysym.scancode && event.key.repeat == 0;
        });
        break;
    }
  }
  return std::nullopt;
}

sim::Pad Controls::take_pad() {
  return {static_cast<std::uint16_t>(held().bits | std::exchange(tapped_, {}).bits)};
}

sim::Pad Controls::held() const {
  sim::Pad pad = with_buttons({}, keys, [&](SDL_Scancode key) { return keys_down_[key]; });
  for (const auto& owned : controllers_) {
    SDL_GameController* controller = owned.get();
    pad = with_buttons(pad, controller_buttons, [&](SDL_GameControllerButton button) {
      return SDL_GameControllerGetButton(controller, button) != 0;
    });
    pad = with_stick(pad, SDL_GameControllerGetAxis(controller, SDL_CONTROLLER_AXIS_LEFTX),
                     Button::left, Button::right);
    pad = with_stick(pad, SDL_GameControllerGetAxis(controller, SDL_CONTROLLER_AXIS_LEFTY),
                     Button::up, Button::down);
  }
  return pad;
}

void Controls::open_controllers() {
  decltype(controllers_) present;
  for (int device = 0; device < SDL_NumJoysticks(); ++device) {
    if (auto* controller = SDL_GameControllerOpen(device)) present.emplace_back(controller);
  }
  controllers_ = std::move(present);
}

}  // namespace framelock::emulator
