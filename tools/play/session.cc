#include "tools/play/session.h"

namespace framelock::play {

Session::Session(Environment& environment, Options options)
    : state_{environment},
      driver_(std::visit([this](auto& each) { return make_driver(state_, std::move(each)); },
                         options)) {}

void Session::update() {
  driver_->update();
  state_.recorder.autosave();
}

void Session::finish() {
  driver_->finish();
  state_.recorder.end_take();
}

std::string Session::title() const {
  const std::string state = driver_->title();
  return state.empty() ? "framelock" : "framelock: " + state;
}

std::span<const std::uint32_t> Session::picture(std::size_t screen) const {
  return state_.timeline ? state_.timeline->picture(screen) : std::span<const std::uint32_t>();
}

std::vector<std::int16_t> Session::take_sound() {
  return state_.timeline ? state_.timeline->take_sound() : std::vector<std::int16_t>();
}

}  // namespace framelock::play
