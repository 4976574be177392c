#pragma once

// The shell round a session in a browser. page/core_types.d.ts explains each function. Bad input
// throws InputError.

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "net/client/room_lookup.h"
#include "tools/play/session.h"
#include "tools/play/web/page_environment.h"
#include "tools/play/web/web_game.h"

namespace framelock::web {

inline constexpr std::string_view too_little_memory =
    "this device has too little memory for the game";

class Browser {
 public:
  struct Seating {
    std::string name = {};
    std::optional<std::string> save = {};
    bool shares_save = false;
  };

  struct Hosting {
    std::size_t players = 2;
    bool shares_rom = false;
    std::size_t level = 0;
  };

  struct Failure {
    std::string reason;
    std::string text;
  };

  explicit Browser(Page& page) : page_(page), environment_(page) {}

  const WebGame& open(WebGame game);
  // Opens the game of the room that was looked up, with that ROM or else the downloaded one.
  const WebGame& open_room_game(std::optional<emulator::ByteView> rom);
  const WebGame& game() const;

  void look_up(std::string_view code);
  void download();
  void play(const std::optional<std::string>& save);
  void host(const Seating& seating, const Hosting& hosting);
  void join(const Seating& seating, std::string_view code, std::string ticket);
  void watch(std::string_view code);
  void stop();

  void request(play::Request request);
  void hold(sim::Pad pad) { environment_.hold(pad); }
  void update();
  std::optional<Recording> recording();

  // These are the events of the page's WebSockets.
  void on_open(client::SocketId id);
  void on_message(client::SocketId id, std::string_view bytes);
  void on_close(client::SocketId id);

  // Each of these is null while there is none.
  const client::RoomLookup* lookup() const { return lookup_ ? &*lookup_ : nullptr; }
  play::Session* session() { return session_ ? &*session_ : nullptr; }
  const client::ClientBase* client() const { return session_ ? session_->listener() : lookup(); }

  // A game that is played alone has no session until its set-up is over.
  bool is_starting() const { return coming_game_ != nullptr; }
  bool is_over() const { return is_over_; }
  const std::optional<Failure>& failure() const { return failure_; }

 private:
  // A page has no files that could change.
  template <class Contents>
  struct FixedFiles final : play::GameFiles<Contents> {
    Contents load() override { return contents(); }
    bool have_changed() const override { return false; }

    std::function<Contents()> contents;
  };

  void begin(const std::optional<std::string>& save);
  play::ComingGame start_rom(std::span<const std::string> saves) const;
  play::RoomOptions room_options();
  std::optional<client::OwnRom> own_rom(const Seating& seating) const;
  void enter_room(play::Session::Options options);
  void start_alone_if_ready();
  void end(std::optional<std::string> why);

  Page& page_;
  PageEnvironment environment_;
  std::optional<WebGame> game_;

  std::optional<client::Lanes> lanes_;
  std::optional<client::RoomLookup> lookup_;
  play::ComingGame coming_game_;
  FixedFiles<cartridge::GameList> level_files_;
  FixedFiles<play::LoadedTrack> rom_files_;
  std::optional<play::Session> session_;
  bool is_over_ = false;
  std::optional<Failure> failure_;
};

}  // namespace framelock::web
