#include "tools/play/desktop/controls.h"

#include <array>

#include "third_party/catch2.h"
#include "tools/formats/buttons.h"

namespace framelock::play {
namespace {

TEST_CASE("a controller works from when it is plugged in until it is pulled out") {
  Controls controls;
  const auto buttons = [&] {
    CHECK_FALSE(controls.poll());
    return formats::format_buttons(controls.take_pad());
  };
  const int device = SDL_JoystickAttachVirtual(
      SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
  const SdlPointer<SDL_Joystick, SDL_JoystickClose> joystick(SDL_JoystickOpen(device));
  REQUIRE(joystick);
  CHECK(buttons() == "-");

  SDL_JoystickSetVirtualButton(joystick.get(), SDL_CONTROLLER_BUTTON_A, 1);
  SDL_JoystickSetVirtualAxis(joystick.get(), SDL_CONTROLLER_AXIS_LEFTX, -30'000);
  CHECK(buttons() == "LEFT+A");
  SDL_JoystickSetVirtualAxis(joystick.get(), SDL_CONTROLLER_AXIS_LEFTX, -3'000);
  CHECK(buttons() == "A");

  SDL_JoystickDetachVirtual(device);
  CHECK(buttons() == "-");
}

TEST_CASE("a stepped frame gets the keys from before its request, however many events wait") {
  Controls controls;
  const auto send = [](Uint32 type, SDL_Scancode place, SDL_Keycode symbol) {
    SDL_Event event{.key = {.type = type, .keysym = {place, symbol}}};
    REQUIRE(SDL_PushEvent(&event) == 1);
  };
  const auto step = [&] { send(SDL_KEYDOWN, SDL_SCANCODE_N, SDLK_n); };
  send(SDL_KEYDOWN, SDL_SCANCODE_X, SDLK_x);
  step();
  send(SDL_KEYDOWN, SDL_SCANCODE_LEFT, SDLK_LEFT);
  step();
  send(SDL_KEYUP, SDL_SCANCODE_X, SDLK_x);
  step();
  for (const char* buttons : {"A", "LEFT+A", "LEFT"}) {
    REQUIRE(controls.poll() == Request::advance);
    CHECK(formats::format_buttons(controls.take_pad()) == buttons);
  }
}

TEST_CASE("opposite directions cancel, whichever keys, buttons or sticks they come from") {
  Controls controls;
  const SdlPointer<SDL_Joystick, SDL_JoystickClose> joystick(SDL_JoystickOpen(
      SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                SDL_CONTROLLER_BUTTON_MAX, 0)));
  const auto send = [](Uint32 type, SDL_Scancode place) {
    SDL_Event event{.key = {.type = type, .keysym = {place}}};
    REQUIRE(SDL_PushEvent(&event) == 1);
  };
  const auto buttons = [&] {
    CHECK_FALSE(controls.poll());
    return formats::format_buttons(controls.take_pad());
  };
  for (const auto key : {SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_UP}) {
    send(SDL_KEYDOWN, key);
  }
  send(SDL_KEYUP, SDL_SCANCODE_RIGHT);
  CHECK(buttons() == "UP");
  SDL_JoystickSetVirtualButton(joystick.get(), SDL_CONTROLLER_BUTTON_DPAD_DOWN, 1);
  CHECK(buttons() == "LEFT");
  SDL_JoystickSetVirtualAxis(joystick.get(), SDL_CONTROLLER_AXIS_LEFTX, 30'000);
  CHECK(buttons() == "-");
  SDL_JoystickDetachVirtual(0);
}

TEST_CASE("linked players take the controllers in order") {
  Controls controls(3);
  std::array<SdlPointer<SDL_Joystick, SDL_JoystickClose>, 2> joysticks;
  for (auto& joystick : joysticks) {
    joystick.reset(SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0)));
  }
  CHECK_FALSE(controls.poll());
  SDL_JoystickSetVirtualButton(joysticks[1].get(), SDL_CONTROLLER_BUTTON_A, 1);
  CHECK_FALSE(controls.poll());
  CHECK(formats::format_buttons(controls.take_pad(0)) == "-");
  CHECK(formats::format_buttons(controls.take_pad(1)) == "A");
  CHECK(formats::format_buttons(controls.take_pad(2)) == "-");
}

}  // namespace
}  // namespace framelock::play
