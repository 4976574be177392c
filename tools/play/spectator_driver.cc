#include "tools/play/spectator_driver.h"

#include <fmt/core.h>

#include "net/client/catch_up.h"
#include "net/link/adapter.h"
#include "net/link/lobby.h"
#include "tools/base/text.h"

namespace framelock::play {
namespace {

// Frames come twice a second, so a spectator stays far enough behind to play them at an even pace.
constexpr std::size_t usual_backlog = 45;
constexpr std::size_t longest_backlog = 120;

class SpectatorDriver final : public RoomDriver {
 public:
  SpectatorDriver(SessionState& state, SpectatorOptions options)
      : RoomDriver(state, std::move(options.room)),
        watcher_(room_.transport, std::move(options.request), environment_.now()) {}

  void update() override {
    if (!enter(watcher_)) return;
    watcher_.update(environment_.now());
    const protocol::Match* match = watcher_.game();
    if (match == nullptr || fault_) return;
    if (!is_in_game_) begin_game(*match);
    if (match->rom && !start_rom(match->saves, /*own_seat=*/std::nullopt, /*follows_save=*/false))
      return;
    follow(*match);
    confirm(played_);
    if (played_ < match->frames.size() || !(match->ended || watcher_.is_over())) return;
    environment_.report(fmt::format("watched game {}: {}", games_, counted(played_, "frame")));
    is_in_game_ = false;
    watcher_.pop_game();
  }

  void request(Request request) override {
    if (request == Request::quit) wants_to_leave_ = true;
  }

  bool is_over() const override {
    return has_entered_ && (wants_to_leave_ || fault_ || has_seen_all());
  }

  std::optional<std::string> failure() const override {
    if (fault_ || !has_seen_all() || watcher_.phase() != client::Phase::failed) return fault_;
    return watcher_.failure();
  }

  Activity activity() const override {
    if (!has_entered_) return Activity::connecting;
    if (!is_in_game_) return Activity::in_lobby;
    if (!timeline_) return Activity::starting;
    return is_hurrying_ ? Activity::catching_up : Activity::playing;
  }

  std::string title() const override {
    if (is_over()) return "disconnected";
    if (!is_in_game_) return "watching, until a game starts";
    return fmt::format("watching game {}{}", games_, is_hurrying_ ? ", catching up" : "");
  }

  std::size_t screens() const override { return has_entered_ ? watcher_.player_count() : 0; }
  client::ClientBase* listener() override { return &watcher_; }

 private:
  // What one console of framelock's own ROM hears of the others.
  struct Wiring {
    link::Table table;
    link::Adapter adapter{table};
  };

  bool has_seen_all() const { return watcher_.is_over() && watcher_.game() == nullptr; }

  void on_entered() override {
    environment_.tell(fmt::format("you are watching {} players", watcher_.player_count()));
  }

  void begin_game(const protocol::Match& match) {
    is_in_game_ = true;
    ++games_;
    played_ = 0;
    clear_game();
    if (!match.rom) begin_pack(match);
  }

  // Each seat's console plays that seat's pads as a script, and hears the others' from an adapter.
  void begin_pack(const protocol::Match& match) {
    const cartridge::GameList list{{formats::OwnedPack::from_bytes(protocol::as_bytes(match.pack))},
                                   {{}}};
    const auto script = [&match](std::size_t seat, std::uint32_t frame) {
      return frame <= match.frames.size() ? match.frames[frame - 1].pads[seat] : sim::Pad{};
    };
    const auto check_world = [this, &match](const sim::AnyWorld& world) {
      played_ = world.frame();
      check(0, sim::hash(world) == match.frames.at(played_ - 1).hash);
    };
    wirings_ = std::deque<Wiring>(room_.has_screen ? screens() : 1);
    cartridge::CartridgeMachine& machine =
        start_pack(list, gba::Boot::link_scripted, {.consoles = wirings_.size(), .script = script},
                   check_world);
    for (std::size_t seat = 0; Wiring & wiring : wirings_) {
      wiring.table.terms = {.player_count = screens(), .seat = seat};
      wiring.table.digest = link::game_digest(list.games[0].rules());
      wiring.table.started = true;
      machine.plug_in(seat++, screens(),
                      [&wiring](link::Word sent) { return wiring.adapter.exchange(sent); });
    }
  }

  void follow(const protocol::Match& match) {
    const auto play = [&](bool is_shown) {
      match.rom ? play_rom_frame(match, is_shown) : play_pack_frame(match, is_shown);
    };
    const auto backlog = [&] { return match.frames.size() - played_; };
    // A console that reads its keys runs a little ahead of the frames that it has confirmed.
    constexpr std::size_t read_ahead = link::max_rollback + 2;
    const bool is_whole = match.ended || watcher_.is_over();
    const std::size_t least_backlog = is_whole ? 0 : read_ahead;

    is_hurrying_ =
        !room_.has_screen || backlog() > (is_hurrying_ ? usual_backlog : longest_backlog);
    const std::size_t wanted_backlog = room_.has_screen ? usual_backlog : least_backlog;
    FrameBudget budget(environment_);
    while (is_hurrying_ && !fault_ && backlog() > wanted_backlog && budget.take_frame())
      play(/*is_shown=*/false);
    is_buffering_ = backlog() <= (is_buffering_ && !is_whole ? usual_backlog : least_backlog);
    if (!is_buffering_ && !fault_) play(/*is_shown=*/true);
  }

  void play_pack_frame(const protocol::Match& match, bool is_shown) {
    for (auto& [table, adapter] : wirings_) {
      client::copy_pads(match, table);
      for (std::size_t other = 0; other < screens(); ++other) {
        table.seats[other].dropped =
            match.drop_frames[other] != 0 && match.drop_frames[other] <= played_;
      }
      adapter.speak();
    }
    timeline_->run_frame({}, is_shown);
  }

  void play_rom_frame(const protocol::Match& match, bool is_shown) {
    const protocol::Match::Frame& frame = match.frames[played_++];
    const rollback::Hashes hashes = rom_consoles_->run_frame(played_, frame.pads, is_shown);
    if (const auto& crash = rom_consoles_->end_of(played_).crash) {
      fault_ = fmt::format("on frame {}, {}", played_, *crash);
    }
    // The players' own hashes differed on the frame of a quarrel.
    if (match.quarrel && match.quarrel->frame == played_) return;
    for (std::size_t seat = 0; seat < screens(); ++seat)
      check(seat, hashes[seat] == frame.console_hashes[seat]);
  }

  void check(std::size_t console, bool is_as_recorded) {
    if (is_as_recorded || fault_) return;
    fault_ =
        fmt::format("desync at frame {} on console {}: this emulator disagrees with the players'",
                    played_, console + 1);
  }

  client::Watcher watcher_;
  std::deque<Wiring> wirings_;
  std::uint32_t games_ = 0;  // begun
  bool is_in_game_ = false;
  std::uint32_t played_ = 0;
  bool is_buffering_ = true;
  bool is_hurrying_ = false;
  std::optional<std::string> fault_;
};

}  // namespace

std::unique_ptr<Driver> make_driver(SessionState& state, SpectatorOptions options) {
  return std::make_unique<SpectatorDriver>(state, std::move(options));
}

}  // namespace framelock::play
