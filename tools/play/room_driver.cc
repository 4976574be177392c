#include "tools/play/room_driver.h"

#include <fmt/core.h>

#include "net/protocol/room_code.h"
#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/cartridge/rom_writer.h"

namespace framelock::play {

std::string checked_room_code(std::string_view typed) {
  if (const auto code = protocol::parse_room_code(typed)) return *code;
  throw InputError(fmt::format("there is no room with the code {}: a code is {} letters and digits",
                               quote(typed), protocol::room_code_length));
}

bool RoomDriver::enter(client::ClientBase& client) {
  if (!has_entered_) {
    client.update(environment_.now());
    const bool is_connecting = client.phase() == client::Phase::connecting;
    if (is_connecting && !wants_to_leave_) return false;
    if (is_connecting || client.phase() == client::Phase::failed) {
      throw InputError(fmt::format("{}: {}", room_.server_name,
                                   is_connecting ? "interrupted" : client.failure()));
    }
    has_entered_ = true;
    on_entered();
  }
  for (const std::string& line : client.take_messages()) environment_.tell(line);
  return true;
}

void RoomDriver::clear_game() {
  recorder_.end_take();
  coming_game_ = {};
  rom_consoles_.reset();
  timeline_.reset();
}

machines::Timeline::Options RoomDriver::view_of(machines::Timeline::Seats shown) const {
  if (!room_.has_screen) return {.shown = {0, 0}, .heard = {0, 0}};
  return {.shown = shown, .heard = {shown.first, shown.first + 1}};
}

cartridge::CartridgeMachine& RoomDriver::start_pack(
    const cartridge::GameList& list, gba::Boot boot, cartridge::CartridgeMachine::Options options,
    std::function<void(const sim::AnyWorld&)> on_frame) {
  options.has_cable = false;
  options.on_world = [this, list, on_frame = std::move(on_frame)](
                         const sim::AnyWorld& world, const sim::Pads& pads, const gba::Probe&) {
    if (world.frame() > 0) {
      recorder_.add_frame(pads, world);
      return on_frame(world);
    }
    recorder_.end_take();
    recorder_.begin_take(list.scenario(0, world.player_count()),
                         machines::InputTrack(world.player_count()), /*needs_confirming=*/true);
  };
  auto machine = std::make_unique<cartridge::CartridgeMachine>(
      cartridge::game_rom(list.games, boot), std::move(options));
  cartridge::CartridgeMachine& made = *machine;
  timeline_.emplace(std::move(machine), recorder_.track(), view_of({}));
  return made;
}

bool RoomDriver::start_rom(const std::vector<std::string>& saves,
                           std::optional<std::size_t> own_seat, bool follows_save) {
  if (rom_consoles_) return true;
  if (!coming_game_) coming_game_ = room_.load_rom(saves);
  std::optional<LoadedGame> game = coming_game_();
  if (!game) return false;

  recorder_.begin_take(std::move(game->scenario), machines::InputTrack(saves.size()),
                       /*needs_confirming=*/true);
  const auto shown =
      own_seat ? machines::Timeline::Seats{*own_seat, *own_seat + 1} : machines::Timeline::Seats{};
  timeline_.emplace(std::move(game->machine), recorder_.track(), view_of(shown));
  rom_consoles_.emplace(*timeline_, environment_, game->frame_cost,
                        follows_save ? own_seat : std::nullopt);
  return true;
}

void RoomDriver::confirm(std::uint32_t frame) {
  if (rom_consoles_) rom_consoles_->confirm(frame);
  // In framelock's own ROM, the room's frames are ticks.
  recorder_.confirm(rom_consoles_ ? rom_consoles_->confirmed().ticks
                                  : machines::Ticks{frame, frame, frame, frame});
}

}  // namespace framelock::play
