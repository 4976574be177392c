#include "tools/play/desktop/controls.h"

#include <fmt/core.h>

#include <span>
#include <utility>

namespace framelock::play {
namespace {

using sim::Button;

// Keys go by their place on the keyboard, whatever its layout.
using Key = std::pair<SDL_Scancode, Button>;

constexpr Key first_keys[] = {
    {SDL_SCANCODE_LEFT, Button::left},
    {SDL_SCANCODE_RIGHT, Button::right},
    {SDL_SCANCODE_UP, Button::up},
    {SDL_SCANCODE_DOWN, Button::down},
    {SDL_SCANCODE_X, Button::a},
    {SDL_SCANCODE_SPACE, Button::a},
    {SDL_SCANCODE_RSHIFT, Button::a},
    {SDL_SCANCODE_Z, Button::b},
    {SDL_SCANCODE_RETURN, Button::start},
    {SDL_SCANCODE_BACKSPACE, Button::select},
    // These last two go to a second player.
    {SDL_SCANCODE_A, Button::l},
    {SDL_SCANCODE_S, Button::r},
};

constexpr Key other_keys[][4] = {
    {{SDL_SCANCODE_A, Button::left},
     {SDL_SCANCODE_D, Button::right},
     {SDL_SCANCODE_W, Button::a},
     {SDL_SCANCODE_E, Button::start}},
    {{SDL_SCANCODE_J, Button::left},
     {SDL_SCANCODE_L, Button::right},
     {SDL_SCANCODE_I, Button::a},
     {SDL_SCANCODE_O, Button::start}},
    {{SDL_SCANCODE_F, Button::left},
     {SDL_SCANCODE_H, Button::right},
     {SDL_SCANCODE_T, Button::a},
     {SDL_SCANCODE_Y, Button::start}},
};

std::span<const Key> keys_of(std::size_t seat, std::size_t player_count) {
  if (seat > 0) return other_keys[seat - 1];
  return std::span(first_keys).first(std::size(first_keys) - (player_count > 1 ? 2 : 0));
}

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
  switch (key.keysym.sym) {
    case SDLK_n:
    case SDLK_PERIOD: return Request::advance;
    case SDLK_COMMA: return Request::step_back;
    case SDLK_LEFTBRACKET: return Request::skip_back;
    case SDLK_RIGHTBRACKET: return Request::skip_on;
    case SDLK_PAGEUP: return Request::leap_back;
    case SDLK_PAGEDOWN: return Request::leap_on;
    default: break;
  }
  if (key.repeat != 0) return std::nullopt;
  switch (key.keysym.sym) {
    case SDLK_ESCAPE: return Request::quit;
    case SDLK_p: return Request::freeze;
    case SDLK_r: return Request::restart;
    case SDLK_F11: return Request::full_screen;
    case SDLK_HOME: return Request::to_start;
    case SDLK_END: return Request::to_end;
    default: return std::nullopt;
  }
}

}  // namespace

std::string describe_keys(std::size_t player_count) {
  std::string text = "arrows move, X or Space jumps, Enter is START";
  for (std::size_t seat = 1; seat < player_count; ++seat) {
    const auto name = [&](int key) { return SDL_GetScancodeName(other_keys[seat - 1][key].first); };
    text += fmt::format("; player {} moves with {} and {}, and jumps with {}", seat + 1, name(0),
                        name(1), name(2));
  }
  return text;
}

std::optional<Request> Controls::poll() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    switch (event.type) {
      case SDL_QUIT: return Request::quit;
      case SDL_CONTROLLERDEVICEADDED:
      case SDL_CONTROLLERDEVICEREMOVED: open_controllers(); break;
      case SDL_KEYUP: keys_down_[event.key.keysym.scancode] = false; break;
      case SDL_KEYDOWN:
        keys_down_[event.key.keysym.scancode] = true;
        if (const auto request = request_of(event.key)) return request;
        break;
    }
    for (std::size_t seat = 0; seat < player_count_; ++seat) note_tap(event, seat);
  }
  return std::nullopt;
}

void Controls::note_tap(const SDL_Event& event, std::size_t seat) {
  if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
    pads_[seat].tap(with_buttons({}, keys_of(seat, player_count_), [&](SDL_Scancode key) {
      return key == event.key.keysym.scancode;
    }));
  }
  if (event.type != SDL_CONTROLLERBUTTONDOWN) return;
  const SDL_GameController* source = SDL_GameControllerFromInstanceID(event.cbutton.which);
  for (std::size_t index = 0; index < controllers_.size(); ++index) {
    if (controllers_[index].get() != source || !owns(seat, index)) continue;
    pads_[seat].tap(with_buttons({}, controller_buttons,
                                 [&](int button) { return button == event.cbutton.button; }));
  }
}

sim::Pad Controls::take_pad(std::size_t seat) {
  pads_[seat].hold(held(seat));
  return pads_[seat].take();
}

sim::Pads Controls::take_pads() {
  sim::Pads pads{};
  for (std::size_t seat = 0; seat < player_count_; ++seat) pads[seat] = take_pad(seat);
  return pads;
}

sim::Pad Controls::held(std::size_t seat) const {
  sim::Pad pad = with_buttons({}, keys_of(seat, player_count_),
                              [&](SDL_Scancode key) { return keys_down_[key]; });
  for (std::size_t index = 0; index < controllers_.size(); ++index) {
    if (!owns(seat, index)) continue;
    SDL_GameController* controller = controllers_[index].get();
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

}  // namespace framelock::play
