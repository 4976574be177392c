#pragma once

#include "tests/support/scratch.h"
#include "tests/tools/play/fake_environment.h"
#include "tools/formats/buttons.h"
#include "tools/formats/replay_writer.h"
#include "tools/maps/load_level.h"
#include "tools/play/desktop/local_files.h"
#include "tools/play/session.h"

namespace framelock::testing {

// Returns the replay that a take is saved as, at `out.replay`.
inline std::string text_of(const play::Take& take, const Scratch& scratch) {
  formats::save_replay(take.draft, scratch / "out.replay", maps::load_level);
  return scratch.read("out.replay");
}

// The same without its head.
inline std::string steps_of(const play::Take& take, const Scratch& scratch) {
  const std::string text = text_of(take, scratch);
  return text.substr(text.find("\n\n") + 2);
}

// A local session with no window.
template <class Files, class Options>
struct LocalPlay {
  explicit LocalPlay(Files its_files) : files(std::move(its_files)) {}

  void hold(int frames, std::string_view buttons = "-") {
    environment.held = {formats::parse_buttons(buttons)};
    for (; frames > 0; --frames) {
      clock += protocol::frame_time;
      session.update();
    }
    environment.held = {};
  }

  // Lets enough time pass for the session to look at its files, and plays one frame.
  void wait_for_reload() {
    clock += std::chrono::seconds(1);
    session.update();
  }

  const machines::Timeline& timeline() const { return session.timeline().value(); }
  emulator::ConsoleGroup& consoles() const { return timeline().machine().consoles(); }
  play::Take take() const { return session.recorder().take().value(); }

  protocol::Time clock{};
  FakeEnvironment environment{clock};
  Files files;
  play::Session session{environment, Options{files}};
};

}  // namespace framelock::testing
