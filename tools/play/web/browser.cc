#include "tools/play/web/browser.h"

#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/machines/portable/portable_machine.h"

namespace framelock::web {

const WebGame& Browser::open(WebGame game) {
  if (!lookup_) stop();
  return game_.emplace(std::move(game));
}

const WebGame& Browser::open_room_game(std::optional<emulator::ByteView> rom) {
  if (!lookup_ || lookup_->phase() == client::Phase::connecting)
    throw InputError("no room has been looked up");
  const std::optional<protocol::RomIdentity>& wanted = lookup_->rom_identity();
  if (!wanted) return open(WebGame::built_in());
  if (lookup_->startup().empty()) {
    throw InputError(
        "this room's game has a set-up that a browser cannot play; its host was told why");
  }
  auto own = std::make_shared<machines::PortableRom>(wanted->name, rom.value_or(lookup_->rom()),
                                                     machines::Startup::parse(lookup_->startup()));
  if (own->identity.digest != wanted->digest) {
    throw InputError(
        fmt::format("that is not the same ROM as the room's {}; ask the host for their very "
                    "file, or to share it",
                    quote(wanted->name)));
  }
  return open({std::move(own)});
}

const WebGame& Browser::game() const {
  if (!game_) throw InputError("no game has been opened");
  return *game_;
}

void Browser::look_up(std::string_view code) {
  const std::string checked = play::checked_room_code(code);
  stop();
  lanes_.emplace(page_);
  lookup_.emplace(*lanes_, checked, page_.now());
  lanes_->report_to(*lookup_);
}

void Browser::download() {
  if (lookup_) lookup_->download();
}

void Browser::begin(const std::optional<std::string>& save) {
  const std::string title = game().title();
  stop();
  environment_.begin(title, save.value_or(game().save));
}

void Browser::play(const std::optional<std::string>& save) {
  begin(save);
  if (game().rom) {
    coming_game_ = start_rom({&environment_.save(), 1});
    return;
  }
  level_files_.contents = [this] { return game().levels; };
  session_.emplace(environment_, play::CartridgeOptions{level_files_, 1, game().starts_at_menu});
}

play::ComingGame Browser::start_rom(std::span<const std::string> saves) const {
  const auto game = std::make_shared<play::LoadedGame>(
      play::LoadedGame{std::make_unique<machines::PortableMachine>(this->game().rom, saves),
                       this->game().rom->scenario_with(saves)});
  return [this, game]() -> std::optional<play::LoadedGame> {
    for (play::FrameBudget budget(environment_); budget.take_frame();) {
      if (static_cast<machines::PortableMachine&>(*game->machine).continue_setup())
        return std::move(*game);
    }
    return std::nullopt;
  };
}

void Browser::start_alone_if_ready() {
  std::optional<play::LoadedGame> ready = coming_game_();
  if (!ready) return;
  coming_game_ = nullptr;
  // A replay names the save only if it is not the one that the game starts with anyway.
  if (environment_.save() == game().save) ready->scenario.saves.clear();
  rom_files_.contents = [&] {
    return play::LoadedTrack{std::move(*ready), machines::InputTrack(), false, environment_.save()};
  };
  session_.emplace(environment_, play::TrackOptions{.files = rom_files_, .can_seek = false});
  rom_files_.contents = nullptr;
}

play::RoomOptions Browser::room_options() {
  play::RoomOptions room{.transport = lanes_.emplace(page_), .has_screen = true};
  if (!game().rom) return room;
  room.load_rom = [this](std::span<const std::string> saves) {
    return [this, coming = start_rom(saves)] {
      std::optional<play::LoadedGame> ready = coming();
      if (ready) ready->frame_cost = play::time_first_frames(*ready->machine, environment_);
      return ready;
    };
  };
  return room;
}

std::optional<client::OwnRom> Browser::own_rom(const Seating& seating) const {
  if (!game().rom) return std::nullopt;
  // Everyone who opens a site has its game's own save.
  return client::OwnRom{game().rom->identity, environment_.save(),
                        seating.shares_save || !seating.save};
}

void Browser::host(const Seating& seating, const Hosting& hosting) {
  begin(seating.save);
  client::Host host{
      .player_count = hosting.players, .rom = own_rom(seating), .player = {seating.name, true}};
  if (const auto& rom = game().rom) {
    host.startup = machines::startup_for_room(rom->startup);
    if (hosting.shares_rom) host.shared_rom = rom->image.bytes();
  } else {
    play::add_packs(game().races(hosting.level), host);
  }
  enter_room(play::PlayerOptions{
      .room = room_options(), .request = std::move(host), .keeps_progress = true});
}

void Browser::join(const Seating& seating, std::string_view code, std::string ticket) {
  client::Join join{.code = play::checked_room_code(code),
                    .player = {seating.name, true},
                    .ticket = std::move(ticket)};
  begin(seating.save);
  join.rom = own_rom(seating);
  if (game().rom && !join.ticket.empty()) join.shared_rom = game().rom->image.bytes();
  enter_room(play::PlayerOptions{
      .room = room_options(), .request = std::move(join), .keeps_progress = true});
}

void Browser::watch(std::string_view code) {
  client::WatchRequest request{.code = play::checked_room_code(code), .is_browser = true};
  begin(std::nullopt);
  if (game().rom) request.rom = game().rom->identity;
  enter_room(play::SpectatorOptions{room_options(), std::move(request)});
}

void Browser::enter_room(play::Session::Options options) {
  session_.emplace(environment_, std::move(options));
  lanes_->report_to(*session_->listener());
}

void Browser::stop() {
  if (session_ && !is_over_) end(std::nullopt);
  session_.reset();
  coming_game_ = nullptr;
  lookup_.reset();
  lanes_.reset();
  is_over_ = false;
  failure_.reset();
}

void Browser::request(play::Request request) {
  const bool is_rom_alone = game_ && game_->rom && !lanes_;
  if (request == play::Request::restart && is_rom_alone) {
    // The session's last progress must be stored before the save is read.
    stop();
    play(environment_.save());
  } else if (session_ && !is_over_) {
    session_->request(request);
  } else if (request == play::Request::quit) {
    stop();
    is_over_ = true;
  }
}

void Browser::update() try {
  if (is_over_) return;
  if (lanes_) lanes_->update(page_.now());
  if (coming_game_) start_alone_if_ready();
  if (lookup_) {
    lookup_->update(page_.now());
    if (lookup_->phase() == client::Phase::failed) end(lookup_->failure());
  } else if (session_) {
    session_->update();
    // In a room, a crash may rest on a wrong guess, so there the session decides.
    const auto fault = lanes_ ? std::nullopt : session_->timeline()->machine().fault();
    if (fault) end(fault->what());
    if (!fault && session_->is_over()) end(session_->failure());
  }
} catch (const std::bad_alloc&) {
  end(std::string(too_little_memory));
} catch (const std::runtime_error& error) {
  end(error.what());
}

void Browser::on_open(client::SocketId id) {
  if (lanes_) lanes_->on_open(id, page_.now());
}

void Browser::on_message(client::SocketId id, std::string_view bytes) {
  if (lanes_) lanes_->on_message(id, bytes, page_.now());
}

void Browser::on_close(client::SocketId id) {
  if (lanes_) lanes_->on_close(id, page_.now());
}

// The session stays, so that its last picture and its room can still be shown.
void Browser::end(std::optional<std::string> why) {
  is_over_ = true;
  coming_game_ = nullptr;
  const client::ClientBase* room = client();
  if (room != nullptr && room->phase() == client::Phase::failed && why) {
    failure_ = {room->failure_reason(), room->failure()};
  } else if (why && (room == nullptr || room->phase() != client::Phase::connecting)) {
    failure_ = {"game", *std::move(why)};
  }
  if (lanes_) lanes_->hang_up();
  // A session that was never let in has nothing to store.
  if (session_ && session_->activity() != play::Activity::connecting) session_->finish();
}

std::optional<Recording> Browser::recording() {
  const std::optional<play::Take> take = session_ ? session_->recorder().take() : std::nullopt;
  return take ? std::optional(environment_.recording_of(*take)) : std::nullopt;
}

}  // namespace framelock::web
