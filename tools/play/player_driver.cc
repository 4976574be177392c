#include "tools/play/player_driver.h"

#include <fmt/core.h>
#include <algorithm>

#include "net/rollback/netplay.h"
#include "tools/base/error.h"
#include "tools/play/pad_latch.h"
#include "tools/play/save_tracker.h"

namespace framelock::play {
namespace {

class PlayerDriver final : public RoomDriver {
 public:
  PlayerDriver(SessionState& state, PlayerOptions options)
      : RoomDriver(state, options.room),
        options_(std::move(options)),
        client_(room_.transport, options_.request, environment_.now()) {}

  void update() override {
    if (!enter(client_)) return;
    if (wants_to_leave_) return leave();
    if (client_.game() != game_) begin_game();
    held_ = environment_.take_pads()[0];
    FrameBudget budget(environment_);
    while (timeline_ && client_.is_catching_up() && budget.take_frame())
      run_frame(/*is_shown=*/false);
    run_frame(/*is_shown=*/true);
    confirm(client_.checked());
    // While it catches up, the console's save is older than the one that this seat last stored.
    if (!client_.is_catching_up() && autosaves_.is_due(environment_.now()))
      store_save(Environment::Copy::draft);
  }

  // The others play on, so there is no freezing or seeking.
  void request(Request request) override {
    if (request == Request::quit) wants_to_leave_ = true;
    // A ROM's game has no end of its own, so this ends it to wait for another.
    if (request == Request::restart && netplay_) client_.finish_game();
  }

  void finish() override {
    enter(client_);
    if (lacks_column())
      throw InputError(fmt::format("the inputs have no column for player {}", seat() + 1));
    if (client_.game() == game_) confirm(client_.checked());
    store_save(Environment::Copy::final);
    if (!options_.script) return;
    environment_.report(fmt::format("the server confirmed {} of {} frames; {}", client_.checked(),
                                    options_.script->pads.size(), status()));
  }

  bool is_over() const override { return has_entered_ && client_.is_over(); }

  std::optional<std::string> failure() const override {
    if (client_.phase() == client::Phase::failed) return client_.failure();
    const bool is_cut_short = options_.script && client_.checked() != options_.script->pads.size();
    if (crash_ || !is_over() || !is_cut_short) return crash_;
    return "stopped before the last frame";
  }

  Activity activity() const override {
    if (!has_entered_) return Activity::connecting;
    if (!client_.table().started || client_.is_finishing()) return Activity::in_lobby;
    if (!timeline_) return Activity::starting;
    return client_.is_catching_up() ? Activity::catching_up : Activity::playing;
  }

  std::string title() const override {
    if (!has_entered_) return "connecting";
    if (client_.is_over()) return "disconnected";
    if (!client_.table().started)
      return fmt::format("room {}, ping {} ms", client_.code(), client_.ping_ms());
    const std::string player = fmt::format("player {}", seat() + 1);
    if (client_.is_catching_up()) return player + ", catching up";
    if (const auto awaited = awaited_seat())
      return fmt::format("{}, waiting for player {}", player, *awaited + 1);
    if (!netplay_) return fmt::format("{}, {}", player, status());
    return fmt::format("{}, delay {}, {}", player, input_delay(), status());
  }

  std::size_t screens() const override { return 1; }
  client::ClientBase* listener() override { return &client_; }

  std::optional<SeatReport> seat_report() const override {
    if (!has_entered_) return std::nullopt;
    return SeatReport{client_, input_delay(), stats_.depth, awaited_seat()};
  }

 private:
  std::size_t seat() const { return client_.table().terms.seat; }
  std::size_t player_count() const { return client_.table().terms.player_count; }

  std::uint32_t input_delay() const {
    return netplay_ ? netplay_->plan().input_delay : client_.table().terms.input_delay;
  }

  std::optional<std::size_t> awaited_seat() const {
    constexpr std::uint32_t patient_frames = 30;
    if (stats_.waiting <= patient_frames || activity() != Activity::playing) return std::nullopt;
    const auto& seats = client_.table().seats;
    const auto pads = [](const link::SeatInputs& each) { return each.pads.count(); };
    return std::ranges::min_element(seats.begin(), seats.begin() + player_count(), {}, pads) -
           seats.begin();
  }

  bool lacks_column() const {
    return options_.script && std::cmp_greater_equal(seat(), options_.script->player_count);
  }

  std::string status() const {
    return fmt::format("ping {} ms, rollback {} (deepest {}), stalls {}", client_.ping_ms(),
                       stats_.depth, stats_.deepest, stats_.stalls + stats_.rests);
  }

  void on_entered() override {
    if (std::holds_alternative<client::Host>(options_.request)) {
      const std::string& page =
          client_.public_url().empty() ? room_.page_url : client_.public_url();
      // Both lines go out at once, for a script that reads only the first.
      environment_.report(fmt::format("room {0}\ninvite {1}#{0}", client_.code(), page));
    }
    environment_.tell(fmt::format("you are player {} of {}", seat() + 1, player_count()));
    if (lacks_column()) wants_to_leave_ = true;
  }

  void leave() {
    if (!std::exchange(is_leaving_, true)) client_.leave(environment_.now());
    client_.update(environment_.now());
  }

  void begin_game() {
    game_ = client_.game();
    store_save(Environment::Copy::final);
    save_.reset();
    netplay_.reset();
    stats_ = {};
    rom_pad_ = {};
    clear_game();
    if (options_.script) client_.end_at(static_cast<std::uint32_t>(options_.script->pads.size()));
    if (!room_.load_rom) begin_pack();
  }

  void begin_pack() {
    const cartridge::GameList list{
        {formats::OwnedPack::from_bytes(protocol::as_bytes(client_.pack()))},
        {options_.origins.empty() ? cartridge::GameList::Origin{}
                                  : options_.origins[client_.pack_index()]}};
    if (options_.script &&
        options_.script->pack_digest != sim::pack_digest(list.games[0].rules())) {
      environment_.tell("note: the room has another level or tuning than the inputs were made for");
    }
    // A script's game has no countdown, and no way back to the lobby.
    start_pack(list, options_.script ? gba::Boot::link_scripted : gba::Boot::link,
               {.script = [this](std::size_t, std::uint32_t frame) { return pad_for(frame); }},
               [this](const sim::AnyWorld& world) { client_.confirm(world); })
        .plug_in(seat(), player_count(),
                 [this](link::Word sent) { return client_.exchange(sent); });
  }

  sim::Pad pad_for(std::uint32_t frame) const {
    if (const auto past = client_.past_pad(frame)) return *past;
    if (!options_.script) return held_;
    const std::vector<sim::Pads>& pads = options_.script->pads;
    return frame <= pads.size() ? pads[frame - 1][seat()] : sim::Pad{};
  }

  void run_frame(bool is_shown) {
    room_.load_rom ? run_rom_frame(is_shown) : run_pack_frame(is_shown);
  }

  // framelock's own ROM does its own rollback.
  void run_pack_frame(bool is_shown) {
    client_.begin_frame();
    timeline_->run_frame({held_}, is_shown);
    if (is_shown) client_.update(environment_.now());
    const gba::Probe& probe = cartridge::probe_of(timeline_->machine().consoles()[0]);
    stats_.depth = probe.rollback_depth;
    stats_.deepest = std::max(stats_.deepest, stats_.depth);
    stats_.waiting = probe.stalled_frames > stats_.stalls ? stats_.waiting + 1 : 0;
    stats_.stalls = probe.stalled_frames;
  }

  void run_rom_frame(bool is_shown) {
    const bool is_on = client_.table().started && !client_.is_finishing() && !client_.is_over();
    if (!is_on || !start_rom(client_.saves(), seat(), options_.keeps_progress)) {
      return client_.update(environment_.now());
    }
    if (!netplay_) begin_netplay();
    take_rom_pad();
    if (is_shown) client_.update(environment_.now());
    netplay_->play([&](std::uint32_t frame) {
      const std::optional<std::string>& crash = rom_consoles_->end_of(frame).crash;
      if (!crash || crash_) return;
      crash_ = fmt::format("on frame {}, {}", frame, *crash);
      client_.end_at(frame);
    });
    stats_ = netplay_->stats();
  }

  // A game that waits takes no pad, so a press is kept until it does.
  void take_rom_pad() {
    const std::uint32_t frame = netplay_->pads_taken() + 1;
    if (options_.script || client_.past_pad(frame)) return netplay_->take(pad_for(frame));
    rom_pad_.hold(held_);
    netplay_->take(rom_pad_.pad());
    if (netplay_->pads_taken() == frame) rom_pad_.forget_taps();
  }

  void begin_netplay() {
    netplay_.emplace(client_, *rom_consoles_);
    if (options_.keeps_progress) save_.emplace(client_.saves()[seat()]);
    if (client_.path()) {
      environment_.tell(
          fmt::format("started with an input delay of {}", netplay_->plan().input_delay));
    }
  }

  void store_save(Environment::Copy copy) {
    if (!save_) return;
    if (const RoomConsoles::SaveRam& chip = rom_consoles_->confirmed().save) save_->update(*chip);
    if (save_->has_progress()) environment_.store_save(save_->file(), copy);
  }

  PlayerOptions options_;
  client::Client client_;
  std::optional<std::uint32_t> game_;
  sim::Pad held_;
  PadLatch rom_pad_;
  std::optional<rollback::Netplay> netplay_;
  std::optional<SaveTracker> save_;
  Interval autosaves_{autosave_interval};
  link::Stats stats_;
  std::optional<std::string> crash_;
  bool is_leaving_ = false;
};

}  // namespace

std::size_t add_packs(std::span<const formats::OwnedPack> packs, client::Host& host) {
  std::size_t count = 0;
  for (std::size_t bytes = 0; count < std::min(packs.size(), protocol::max_room_packs); ++count) {
    const emulator::ByteView pack = packs[count].bytes();
    bytes += pack.size();
    if (count > 0 && bytes > sim::max_level_tiles) break;
    (count == 0 ? host.pack : host.next_packs.emplace_back()).assign(pack.begin(), pack.end());
  }
  return count;
}

std::unique_ptr<Driver> make_driver(SessionState& state, PlayerOptions options) {
  return std::make_unique<PlayerDriver>(state, std::move(options));
}

}  // namespace framelock::play
