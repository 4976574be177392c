#pragma once

// The shell round a session on a desktop: its clock, window, sockets and files.

#include <thread>

#include "net/client/sockets.h"
#include "tools/play/desktop/controls.h"
#include "tools/play/desktop/output_files.h"
#include "tools/play/desktop/speaker.h"
#include "tools/play/desktop/window.h"
#include "tools/play/session.h"

namespace framelock::play {

class Desktop final : public Environment {
 public:
  struct LoopOptions {
    bool has_window = true;
    std::size_t local_players = 1;
    std::string help = {};               // the session's own keys
    client::Sockets* sockets = nullptr;  // the session's transport, if it has one
  };

  explicit Desktop(OutputFiles::Paths paths) : files_(std::move(paths)) {}

  // Runs the session at the console's speed until it is over, or a signal ends it. Returns the
  // session's failure.
  std::optional<std::string> run(Session& session, const LoopOptions& options);

  // Loads a room's game and times its first frames. It does both on another thread, so that the
  // window and the network are served meanwhile.
  ComingGame load_in_background(std::function<LoadedGame()> load);

  Time now() const override { return protocol::steady_time(); }
  Time cpu_time() const override;
  sim::Pads take_pads() override { return devices_ ? devices_->controls.take_pads() : sim::Pads{}; }
  void tell(std::string_view line) override;
  void report(std::string_view line) override;
  void store_replay(Take take, Copy copy) override { files_.store_replay(std::move(take), copy); }
  void store_save(std::string save, Copy copy) override {
    files_.store_save(std::move(save), copy);
  }

 private:
  struct Devices {
    Devices(std::size_t screens, std::size_t players) : window(screens), controls(players) {}

    Window window;
    Speaker speaker;
    Controls controls;
  };

  bool pass_requests(Session& session);
  void present(Session& session);

  OutputFiles files_;
  std::optional<Devices> devices_;
  Interval titles_{std::chrono::milliseconds(200)};
  std::vector<std::jthread> jobs_;
};

bool has_display();

}  // namespace framelock::play
