#include "tools/play/web/answers.h"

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
  if (lookup->phase() == client::Phase::connecting) return "connecting";
  if (lookup->is_downloaded()) return "downloaded";
  return lookup->is_downloading() ? "downloading" : "found";
}

void write_room(const client::ClientBase& client, Answer& answer) {
  answer.text("code", client.code());
  answer.text("publicUrl", client.public_url());
  answer.number("watchers", static_cast<double>(client.watcher_count()));
  answer.flag("isInGame", client.is_in_game());
  answer.flag("isReconnecting", client.is_reconnecting());
  answer.begin_list("seats");
  for (const client::SeatStatus& seat : client.seats()) {
    answer.begin_object("");
    answer.flag("isTaken", seat.is_taken);
    answer.text("name", seat.name);
    answer.flag("isBrowser", seat.is_browser);
    answer.flag("isAway", seat.is_away);
    answer.number("pingMs", seat.ping_ms);
    answer.end();
  }
  answer.end();

  // A seat or a lookup replaces some of these.
  for (const char* name : {"ownSeat", "waitingFor", "rom"}) answer.null(name);
  for (const char* name : {"pingMs", "inputDelay", "rollback", "romProgress"})
    answer.number(name, 0);
  answer.text("ticket", "");
}

void write_seat(const play::SeatReport& seat, Answer& answer) {
  answer.number("ownSeat", static_cast<double>(seat.client.table().terms.seat));
  answer.text("ticket", seat.client.ticket());
  answer.number("pingMs", seat.client.ping_ms());
  answer.number("inputDelay", seat.input_delay);
  answer.number("rollback", seat.rollback);
  answer.number("romProgress", seat.client.rom_progress());
  if (seat.awaited_seat) answer.number("waitingFor", static_cast<double>(*seat.awaited_seat));
}

void write_lookup(const client::RoomLookup& lookup, Answer& answer) {
  answer.number("romProgress", lookup.rom_progress());
  const std::optional<protocol::RomIdentity>& rom = lookup.rom_identity();
  if (!rom) return;
  answer.begin_object("rom");
  answer.text("id", rom->digest);
  answer.text("name", rom->name);
  answer.flag("isShared", lookup.is_rom_shared());
  answer.end();
}

}  // namespace

void write_game_info(const WebGame& game, Answer& answer) {
  answer.text("id", game.id());
  answer.text("title", game.title());
  answer.flag("isRom", game.rom != nullptr);
  answer.begin_list("levels");
  for (const formats::OwnedPack& race : game.races()) answer.text("", race.level_name());
  answer.end();
}

void write_recording(const Recording& recording, Answer& answer) {
  answer.text("name", recording.name);
  answer.number("frames", recording.frames);
  answer.begin_list("files");
  for (const auto& [name, bytes] : recording.files) {
    answer.begin_object("");
    answer.text("name", name);
    answer.bytes("bytes", std::as_bytes(protocol::as_bytes(bytes)));
    answer.end();
  }
  answer.end();
}

void write_status(Browser& browser, Answer& answer) {
  const play::Session* session = browser.session();
  const std::string_view phase = phase_of(browser);
  answer.text("phase", phase);
  answer.number("screens", session != nullptr ? static_cast<double>(session->screens()) : 0);
  answer.null("failure");
  if (const auto& failure = browser.failure()) {
    answer.begin_object("failure");
    answer.text("reason", failure->reason);
    answer.text("text", failure->text);
    answer.end();
  }

  const client::ClientBase* client = browser.client();
  if (client == nullptr || client->code().empty() || phase == "connecting")
    return answer.null("room");
  answer.begin_object("room");
  write_room(*client, answer);
  if (session == nullptr) {
    write_lookup(*browser.lookup(), answer);
  } else if (const std::optional<play::SeatReport> seat = session->seat()) {
    write_seat(*seat, answer);
  }
  answer.end();
}

}  // namespace framelock::web
