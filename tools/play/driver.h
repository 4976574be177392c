#pragma once

#include <functional>
#include <optional>
#include <string>

#include "net/client/client.h"
#include "tools/machines/timeline.h"
#include "tools/play/recorder.h"
#include "tools/play/request.h"

namespace framelock::play {

// Consoles that are ready to play, with what a replay of them must name.
struct LoadedGame {
  std::unique_ptr<machines::LiveMachine> machine;
  formats::Scenario scenario;
  Time frame_cost = {};  // which only a room needs; see `time_first_frames`
};

// Consoles that may take seconds to get ready. Call it once an update, until it gives them.
using ComingGame = std::function<std::optional<LoadedGame>()>;

enum class Activity : std::uint8_t { connecting, in_lobby, starting, catching_up, playing, frozen };

// How a player's seat in a room is doing.
struct SeatReport {
  const client::Client& client;
  std::uint32_t input_delay = 0;
  std::uint32_t rollback = 0;                    // the frames that the last update played again
  std::optional<std::size_t> awaited_seat = {};  // whose buttons the game has long stalled for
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
  virtual Activity activity() const = 0;
  virtual std::string title() const = 0;
  virtual std::size_t screens() const = 0;
  virtual client::ClientBase* listener() { return nullptr; }
  virtual std::optional<SeatReport> seat_report() const { return std::nullopt; }

 protected:
  Environment& environment_;
  Recorder& recorder_;
  std::optional<machines::Timeline>& timeline_;
};

}  // namespace framelock::play
