#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "net/client/client_base.h"
#include "net/client/sockets.h"
#include "tools/play/real_time.h"
#include "tools/play/remote/pack_stage.h"
#include "tools/play/remote/rom_stage.h"

namespace framelock::play {

struct VisitSetup {
  protocol::Address server;
  const importer::LinkedRom* rom = nullptr;  // for a room that plays one
  std::filesystem::path record = {};
  bool draws = false;
};

// A stay in a room, to play or to watch. It prints the room's news as it comes.
class RoomSession {
 public:
  virtual ~RoomSession() = default;
  RoomSession(const RoomSession&) = delete;

  // Waits until the next frame is due, and plays it.
  virtual void run_frame(sim::Pad pad) = 0;

  virtual bool is_over() const = 0;
  virtual std::optional<std::string> failure() const = 0;
  virtual std::string title() const = 0;

  virtual std::size_t screens() const = 0;
  // Empty while there is none.
  virtual std::span<const std::uint32_t> picture(std::size_t screen) const = 0;
  std::vector<std::int16_t> take_sound();

  // Ends this seat's game of a ROM, which has no end of its own, to wait for another.
  virtual void go_back_to_room() {}

  // Leaves if it is still there, and finishes its files.
  virtual void finish() = 0;

 protected:
  // How long it may work at catching up before it listens to the network again.
  static constexpr protocol::Time longest_sprint = 3 * protocol::frame_time;

  // `setup` must outlive it.
  explicit RoomSession(const VisitSetup& setup);

  // Throws unless the base_client is let in.
  void enter(client::ClientBase& base_client);
  void wait_for_frame(client::ClientBase& base_client);

  // Sets a ROM's consoles up on another thread, so that the server goes on hearing from this one.
  // Returns true once they are in `rom_stage_`.
  bool prepare_rom(const std::vector<std::string>& saves, const RomStage::Options& options);

  // Ends the take of the consoles that it removes.
  void clear_stage();
  Stage* stage() const;
  void finish_recording();

  const VisitSetup& setup_;
  client::Sockets sockets_;
  RecordingFile recording_file_;
  Recorder recorder_{&recording_file_};
  std::vector<std::unique_ptr<PackStage>> pack_stages_;
  std::unique_ptr<RomStage> rom_stage_;

 private:
  std::optional<Take> take_so_far() const;

  FrameClock clock_;
  std::future<std::unique_ptr<RomStage>> coming_stage_;
};

}  // namespace framelock::play
