#include "net/server/playlist.h"

#include <fmt/core.h>

#include <algorithm>

#include "net/link/packets.h"
#include "net/protocol/names.h"
#include "net/protocol/wire.pb.h"
#include "sim/engine/any_pack.h"
#include "sim/engine/any_world.h"

namespace framelock::server {
namespace {

using wire::Goodbye;

std::optional<Refusal> check_pack(std::string_view bytes) {
  sim::Pack pack;
  const sim::PackFault fault = sim::read_any_pack(protocol::as_bytes(bytes), pack);
  if (fault != sim::PackFault::none)
    return Refusal{Goodbye::BAD_ROOM, std::string(describe(fault))};
  if (bytes.size() != sim::any_pack_size(pack.rules)) {
    return Refusal{Goodbye::BAD_ROOM, "other bytes follow the pack"};
  }
  return std::nullopt;
}

std::optional<Refusal> check_packs(const wire::Open& open) {
  if (std::cmp_greater_equal(open.next_packs_size(), protocol::max_room_packs)) {
    return Refusal{Goodbye::BAD_ROOM,
                   fmt::format("a room plays at most {} levels", protocol::max_room_packs)};
  }
  for (const std::string& pack : open.next_packs()) {
    if (auto refusal = check_pack(pack)) return refusal;
  }
  return check_pack(open.pack());
}

}  // namespace

std::optional<Refusal> Playlist::check(const wire::Hello& host) {
  const wire::Open& open = host.open();
  if (open.player_count() < link::min_players || open.player_count() > sim::max_players) {
    return Refusal{Goodbye::BAD_ROOM, "a room holds 2 to 4 players"};
  }
  if (open.input_delay() > link::max_input_delay) {
    return Refusal{Goodbye::BAD_ROOM, "the input delay is 0 to 10 frames"};
  }
  if (open.startup().size() > protocol::max_startup_bytes) {
    return Refusal{Goodbye::TOO_LARGE, fmt::format("a ROM's set-up and keys are at most {} KiB",
                                                   protocol::max_startup_bytes >> 10)};
  }
  if (host.shared_rom_bytes() > protocol::max_shared_rom_bytes) {
    return Refusal{Goodbye::TOO_LARGE, fmt::format("a shared ROM is at most {} MiB",
                                                   protocol::max_shared_rom_bytes >> 20)};
  }
  if (!host.has_rom()) {
    if (host.shared_rom_bytes() != 0 || !open.startup().empty()) {
      return Refusal{Goodbye::BAD_ROOM, "only a room that plays a ROM can share one"};
    }
    if (auto refusal = check_packs(open)) return refusal;
  } else if (!open.pack().empty() || !open.next_packs().empty()) {
    return Refusal{Goodbye::BAD_ROOM, "a room plays packs or a ROM, not both"};
  }
  // A room that turned its own host away would stand empty until its time ran out.
  return Playlist(host).check_guest(host);
}

Playlist::Playlist(const wire::Hello& host) {
  const wire::Open& open = host.open();
  if (open.has_input_delay()) input_delay_ = open.input_delay();
  if (host.has_rom()) {
    rom_ = protocol::RomIdentity::read(host.rom());
    startup_ = open.startup();
  } else {
    packs_.push_back(open.pack());
    packs_.insert(packs_.end(), open.next_packs().begin(), open.next_packs().end());
  }
  for (std::uint32_t game = 0; game < packs_.size(); ++game) {
    has_platformer_ = has_platformer_ || rules(game).tuning.is_platformer();
  }
}

sim::Rules Playlist::rules(std::uint32_t game) const {
  sim::Pack parsed;
  (void)sim::read_any_pack(protocol::as_bytes(pack(game)), parsed);
  return parsed.rules;
}

std::optional<Refusal> Playlist::check_guest(const wire::Hello& guest) const {
  const auto refuse = [&](std::string_view what) {
    return Refusal{Goodbye::OTHER_GAME, fmt::format("the room plays {}", what), rom_};
  };
  if (protocol::clean_name(guest.name()) != guest.name()) {
    return Refusal{Goodbye::BAD_NAME,
                   fmt::format("a name is at most {} bytes of UTF-8, with no control characters",
                               protocol::max_name_bytes)};
  }
  if (rom_ && !guest.has_rom()) return refuse("a ROM");
  if (!rom_ && guest.has_rom()) return refuse("framelock's own game, not a ROM");
  if (rom_) {
    const auto difference = find_difference(*rom_, protocol::RomIdentity::read(guest.rom()));
    if (difference) return refuse(fmt::format("with {}", difference->what));
  }
  if (const std::uint32_t version = guest.platformer_state_version();
      has_platformer_ && version != sim::platformer_state_version) {
    return Refusal{
        Goodbye::VERSION,
        fmt::format("the room plays the platformer model, which this client {}",
                    version == 0 ? "lacks; update framelock" : "has in another version")};
  }
  if (guest.save().size() <= (guest.has_rom() ? protocol::max_save_bytes : 0)) return std::nullopt;
  return Refusal{Goodbye::TOO_LARGE, fmt::format("save RAM goes with a ROM, and is at most {} KiB",
                                                 protocol::max_save_bytes >> 10)};
}

}  // namespace framelock::server
