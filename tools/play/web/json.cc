#include "tools/play/web/json.h"

#include <array>

namespace framelock::web {
namespace {

std::string_view phase_of(Browser& browser) {
  constexpr std::array<std::string_view, 6> activities{"connecting",  "lobby",   "starting",
                                                       "catching-up", "playing", "paused"};
  if (browser.is_over()) return "over";
  if (browser.is_starting()) return "starting";
  if (const play::Session* session = browser.session())
    return activities[static_cast<std::size_t>(session->activity())];
  const client::RoomLookup* lookup = browser.lookup();
  if (lookup == nullptr) return "idle";
  if (lookup->code().empty()) return "connecting";
  if (lookup->is_downloaded()) return "downloaded";
  return lookup->is_downloading() ? "downloading" : "found";
}

Json room_of(const client::ClientBase& client) {
  Json seats = Json::array();
  for (const auto& seat : client.seats()) {
    seats.push_back({{"isTaken", seat.is_taken},
                     {"name", seat.name},
                     {"isBrowser", seat.is_browser},
                     {"isAway", seat.is_away},
                     {"pingMs", seat.ping_ms}});
  }
  return {{"code", client.code()},
          {"publicUrl", client.public_url()},
          {"seats", std::move(seats)},
          {"watchers", client.watcher_count()},
          {"isInGame", client.is_in_game()},
          {"ownSeat", nullptr},
          {"ticket", ""},
          {"isReconnecting", client.is_reconnecting()},
          {"pingMs", 0},
          {"inputDelay", 0},
          {"rollback", 0},
          {"waitingFor", nullptr},
          {"rom", nullptr},
          {"romProgress", 0}};
}

Json room_of(const client::RoomLookup& lookup) {
  Json room = room_of(static_cast<const client::ClientBase&>(lookup));
  if (const auto& rom = lookup.rom_identity())
    room["rom"] = {{"id", rom->digest}, {"name", rom->name}, {"isShared", lookup.is_rom_shared()}};
  room["romProgress"] = lookup.rom_progress();
  return room;
}

Json room_of(const play::Session& session) {
  if (session.listener() == nullptr || session.activity() == play::Activity::connecting)
    return nullptr;
  Json room = room_of(*session.listener());
  const std::optional<play::SeatReport> seat = session.seat();
  if (!seat) return room;
  room["ownSeat"] = seat->client.table().terms.seat;
  room["ticket"] = seat->client.ticket();
  room["pingMs"] = seat->client.ping_ms();
  room["inputDelay"] = seat->input_delay;
  room["rollback"] = seat->rollback;
  if (seat->awaited_seat) room["waitingFor"] = *seat->awaited_seat;
  room["romProgress"] = seat->client.rom_progress();
  return room;
}

}  // namespace

Json place_of(std::span<const std::byte> bytes) {
  return {{"address", reinterpret_cast<std::uintptr_t>(bytes.data())}, {"size", bytes.size()}};
}

Json info_of(const WebGame& game) {
  Json levels = Json::array();
  for (const formats::OwnedPack& race : game.races()) levels.push_back(race.level_name());
  return {{"id", game.id()},
          {"title", game.title()},
          {"isRom", game.rom != nullptr},
          {"levels", std::move(levels)}};
}

Json json_of(const Recording& recording) {
  Json files = Json::array();
  for (const auto& [name, bytes] : recording.files)
    files.push_back({{"name", name},
                     {"bytes", place_of(std::as_bytes(std::span(bytes.data(), bytes.size())))}});
  return {{"name", recording.name}, {"frames", recording.frames}, {"files", std::move(files)}};
}

Json status_of(Browser& browser) {
  Json status{
      {"phase", phase_of(browser)}, {"failure", nullptr}, {"screens", 0}, {"room", nullptr}};
  if (const auto& failure = browser.failure())
    status["failure"] = {{"reason", failure->reason}, {"text", failure->text}};
  if (const play::Session* session = browser.session()) {
    status["screens"] = session->screens();
    status["room"] = room_of(*session);
  } else if (browser.lookup() != nullptr && !browser.lookup()->code().empty()) {
    status["room"] = room_of(*browser.lookup());
  }
  return status;
}

}  // namespace framelock::web
