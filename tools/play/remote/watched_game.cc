#include "tools/play/remote/watched_game.h"

#include <fmt/core.h>

#include <numeric>

#include "net/client/catch_up.h"
#include "net/link/lobby.h"
#include "tools/base/text.h"

namespace framelock::play {
namespace {

// Frames come twice a second, so it stays far enough behind to play them at an even pace.
constexpr std::size_t usual_backlog = 45;
constexpr std::size_t longest_backlog = 120;

client::WatchRequest request_for(const VisitSetup& setup, const std::string& code) {
  return {code, setup.rom != nullptr ? std::optional(setup.rom->identity()) : std::nullopt};
}

}  // namespace

WatchedGame::WatchedGame(const VisitSetup& setup, const std::string& code)
    : RoomSession(setup), watcher_(sockets_, request_for(setup, code), protocol::steady_time()) {
  enter(watcher_);
  fmt::print(stderr, "you are watching {} players\n", watcher_.player_count());
}

void WatchedGame::run_frame(sim::Pad /*pad*/) {
  wait_for_frame(watcher_);
  watcher_.update(protocol::steady_time());
  const protocol::Match* match = watcher_.game();
  if (match == nullptr || fault_ || !is_ready(*match)) return;
  follow(*match);
  stage()->record_to(played_);
  if (played_ < match->frames.size() || !(match->ended || watcher_.is_over())) return;
  fmt::print("watched game {}: {}\n", games_, counted(played_, "frame"));
  std::fflush(stdout);
  is_in_game_ = false;
  watcher_.put_game_away();
}

bool WatchedGame::is_ready(const protocol::Match& match) {
  if (!std::exchange(is_in_game_, true)) {
    ++games_;
    played_ = 0;
    clear_stage();
    if (!match.rom) switch_on_packs(match);
  }
  if (!match.rom) return true;
  RomStage::Options options{.drawn_seats = std::vector<std::size_t>(setup_.draws ? screens() : 0)};
  std::iota(options.drawn_seats.begin(), options.drawn_seats.end(), 0);
  return prepare_rom(match.saves, options);
}

// Each seat's console plays that seat's pads as a script, and hears the others' from an adapter.
void WatchedGame::switch_on_packs(const protocol::Match& match) {
  const cartridge::GameList game_list{
      {formats::OwnedPack::from_bytes(protocol::as_bytes(match.pack))}, {{}}};
  wirings_.clear();
  for (std::size_t seat = 0; seat < (setup_.draws ? screens() : 1); ++seat) {
    Wiring& wiring = wirings_.emplace_back();
    wiring.table.terms = {.player_count = screens(), .seat = seat};
    wiring.table.digest = link::game_digest(game_list.games[0].rules());
    wiring.table.started = true;
    pack_stages_.push_back(std::make_unique<PackStage>(
        game_list,
        PackStage::Options{seat, screens(), /*is_scripted=*/true, setup_.draws,
                           seat == 0 ? &recorder_ : nullptr},
        [&match, seat](std::uint32_t frame) {
          return frame > 0 && frame <= match.frames.size() ? match.frames[frame - 1].pads[seat]
                                                           : sim::Pad{};
        },
        [&wiring](link::Word sent) { return wiring.adapter.exchange(sent); }));
  }
}

void WatchedGame::follow(const protocol::Match& match) {
  const auto play = match.rom ? &WatchedGame::play_rom_frame : &WatchedGame::play_pack_frame;
  const auto backlog = [&] { return match.frames.size() - played_; };
  // A console that reads its keys runs a little ahead of the frames that it has confirmed.
  constexpr std::size_t read_ahead = link::max_rollback + 2;
  const bool is_whole = match.ended || watcher_.is_over();
  const std::size_t least_backlog = is_whole ? 0 : read_ahead;

  is_hurrying_ = !setup_.draws || backlog() > (is_hurrying_ ? usual_backlog : longest_backlog);
  const protocol::Time deadline = protocol::steady_time() + longest_sprint;
  while (is_hurrying_ && !fault_ && backlog() > (setup_.draws ? usual_backlog : least_backlog) &&
         protocol::steady_time() < deadline) {
    (this->*play)(match, /*is_shown=*/false);
  }
  is_buffering_ = backlog() <= (is_buffering_ && !is_whole ? usual_backlog : least_backlog);
  if (!is_buffering_ && !fault_) (this->*play)(match, /*is_shown=*/true);
}

void WatchedGame::play_pack_frame(const protocol::Match& match, bool is_shown) {
  for (std::size_t seat = 0; seat < pack_stages_.size(); ++seat) {
    link::Table& table = wirings_[seat].table;
    client::deal_pads(match, table);
    for (std::size_t other = 0; other < screens(); ++other) {
      table.seats[other].dropped =
          match.drop_frames[other] != 0 && match.drop_frames[other] <= played_;
    }
    wirings_[seat].adapter.speak();
    pack_stages_[seat]->run_frame(is_shown, [&](const sim::AnyWorld& world) {
      if (seat != 0) return;
      played_ = world.frame();
      check(played_, seat, sim::hash(world) == match.frames.at(played_ - 1).hash);
    });
  }
}

void WatchedGame::play_rom_frame(const protocol::Match& match, bool is_shown) {
  const protocol::Match::Frame& frame = match.frames[played_++];
  const rollback::Hashes hashes = rom_stage_->run_frame(played_, frame.pads, is_shown);
  if (const auto crash = rom_stage_->confirm(played_, frame.pads)) {
    fault_ = fmt::format("on frame {}, {}", played_, *crash);
  }
  const bool is_quarrel = match.quarrel && match.quarrel->frame == played_;
  for (std::size_t seat = 0; seat < screens() && !is_quarrel; ++seat) {
    check(played_, seat, hashes[seat] == frame.console_hashes[seat]);
  }
}

void WatchedGame::check(std::uint32_t frame, std::size_t console, bool is_as_recorded) {
  if (is_as_recorded || fault_) return;
  fault_ =
      fmt::format("desync at frame {} on console {}: this emulator disagrees with the players'",
                  frame, console + 1);
}

bool WatchedGame::is_over() const {
  return fault_ || (watcher_.is_over() && watcher_.game() == nullptr);
}

std::optional<std::string> WatchedGame::failure() const {
  if (fault_ || !is_over() || watcher_.phase() != client::Phase::failed) return fault_;
  return watcher_.failure();
}

std::span<const std::uint32_t> WatchedGame::picture(std::size_t screen) const {
  if (rom_stage_) return rom_stage_->picture(screen);
  if (screen < pack_stages_.size()) return pack_stages_[screen]->picture(screen);
  return {};
}

std::string WatchedGame::title() const {
  if (is_over()) return "framelock: disconnected";
  if (!is_in_game_) return "framelock: watching, until a game starts";
  return fmt::format("framelock: watching game {}{}", games_, is_hurrying_ ? ", catching up" : "");
}

void WatchedGame::finish() { finish_recording(); }

}  // namespace framelock::play
