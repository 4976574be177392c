#pragma once

#include <optional>
#include <string>

#include "net/client/transport.h"
#include "tools/machines/timeline.h"
#include "tools/play/recorder.h"
#include "tools/play/request.h"

namespace framelock::play {

// Consoles that are ready to play, with what a replay of them must name.
struct LoadedGame {
  std::unique_ptr<machines::LiveMachine> machine;
  formats::Scenario scenario;
};

// What a session has, whatever drives it.
struct SessionState {
  Environment& environment;
  Recorder recorder{environment};
  std::optional<machines::Timeline> timeline = {};  // empty while there are no consoles
};

// Decides which frames a session's timeline plays, and with which buttons. Session has the meaning
// of each function.
class Driver {
 public:
  explicit Driver(SessionState& state)
      : environment_(state.environment), recorder_(state.recorder), timeline_(state.timeline) {}
  virtual ~Driver() = default;
  Driver(const Driver&) = delete;

  virtual void update() = 0;
  virtual void request(Request request) = 0;
  virtual void finish() {}

  virtual bool is_over() const = 0;
  virtual std::optional<std::string> failure() const { return std::nullopt; }
  virtual std::string title() const = 0;
  virtual std::size_t screens() const = 0;
  virtual client::Listener* listener() { return nullptr; }

 protected:
  Environment& environment_;
  Recorder& recorder_;
  std::optional<machines::Timeline>& timeline_;
};

}  // namespace framelock::play
