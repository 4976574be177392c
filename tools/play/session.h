#pragma once

// One session serves local play, playback, a seat in a room and watching. It does no I/O and never
// waits, so a window, a script and a test all run it with the same loop:
//
//   until is_over():  deliver what the network brought to listener()
//                     request() what the user has asked for
//                     update()
//                     show picture() and title(), and play take_sound()
//   finish()

#include <memory>
#include <variant>

#include "tools/play/local_driver.h"
#include "tools/play/player_driver.h"
#include "tools/play/spectator_driver.h"

namespace framelock::play {

class Session {
 public:
  // What each of these refers to must outlive the session, and so must the environment.
  using Options = std::variant<CartridgeOptions, TrackOptions, PlayerOptions, SpectatorOptions>;

  // Throws InputError or a Fault if a local game cannot be loaded.
  Session(Environment& environment, Options options);

  // Call this once for each frame of the display. It throws InputError if a room refuses entry.
  void update();
  // A request that has no meaning for this kind of play is ignored. After `quit`, a session in a
  // room needs some more updates to leave.
  void request(Request request) { driver_->request(request); }
  // Stores the final recording and save.
  void finish();

  bool is_over() const { return driver_->is_over(); }
  std::optional<std::string> failure() const { return driver_->failure(); }
  // This is null unless the session is in a room.
  client::ClientBase* listener() const { return driver_->listener(); }
  // This is empty unless the session has been given a seat.
  std::optional<SeatReport> seat() const { return driver_->seat_report(); }

  Activity activity() const { return driver_->activity(); }
  std::string title() const;
  // This is 0 until it is known.
  std::size_t screens() const { return driver_->screens(); }
  // This is empty while there is nothing to show.
  std::span<const std::uint32_t> picture(std::size_t screen) const;
  std::vector<std::int16_t> take_sound();

  const Recorder& recorder() const { return state_.recorder; }
  const std::optional<machines::Timeline>& timeline() const { return state_.timeline; }

 private:
  SessionState state_;
  std::unique_ptr<Driver> driver_;
};

}  // namespace framelock::play
