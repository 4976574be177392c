#include "tools/play/remote/remote_game.h"

#include <fmt/core.h>

#include <cstdio>

#include "sim/pack.h"
#include "tools/base/error.h"

namespace framelock::play {

using protocol::steady_time;

RemoteGame::RemoteGame(const SeatSetup& setup)
    : RoomSession(setup.visit),
      seat_setup_(setup),
      client_(sockets_, setup.request, steady_time()) {
  if (setup.progress) progress_.emplace(*setup.progress);
  enter(client_);
  if (std::holds_alternative<client::Host>(setup.request)) fmt::print("room {}\n", client_.code());
  std::fflush(stdout);
  fmt::print(stderr, "you are player {} of {}\n", seat() + 1, client_.table().terms.player_count);
  if (setup.script && std::cmp_greater_equal(seat(), setup.script->player_count)) {
    finish();
    throw InputError(fmt::format("the inputs have no column for player {}", seat() + 1));
  }
  begin_game();
}

void RemoteGame::begin_game() {
  game_ = client_.game();
  netplay_.reset();
  stats_ = {};
  end_progress();
  if (progress_ && progress_->failure()) fmt::print(stderr, "warning: {}\n", *progress_->failure());
  clear_stage();
  const std::optional<RoomScript>& script = seat_setup_.script;
  if (script) client_.end_at(static_cast<std::uint32_t>(script->pads.size()));
  if (setup_.rom != nullptr) return;

  const auto& origins = seat_setup_.origins;
  cartridge::GameList game_list{
      {formats::OwnedPack::from_bytes(protocol::as_bytes(client_.pack()))},
      {origins.empty() ? cartridge::GameList::Origin{} : origins[client_.pack_index()]}};
  if (script && script->pack_digest != sim::pack_digest(game_list.games[0].rules())) {
    fmt::print(stderr,
               "note: the room has another level or tuning than the inputs were made for\n");
  }
  pack_stages_.push_back(std::make_unique<PackStage>(
      std::move(game_list),
      PackStage::Options{seat(), client_.table().terms.player_count, script.has_value(),
                         setup_.draws, &recorder_},
      [this](std::uint32_t frame) { return pad_for(frame); },
      [this](link::Word sent) { return client_.exchange(sent); }));
}

void RemoteGame::end_progress() {
  if (progress_ && rom_stage_) progress_->end_game(rom_stage_->recorded_save());
}

sim::Pad RemoteGame::pad_for(std::uint32_t frame) const {
  if (const auto past = frame > 0 ? client_.past_pad(frame) : std::nullopt) return *past;
  if (!seat_setup_.script) return held_;
  const std::vector<sim::Pads>& pads = seat_setup_.script->pads;
  return frame > 0 && frame <= pads.size() ? pads[frame - 1][seat()] : sim::Pad{};
}

void RemoteGame::run_frame(sim::Pad pad) {
  held_ = pad;
  wait_for_frame(client_);
  if (client_.game() != game_) begin_game();
  const auto run = setup_.rom != nullptr ? &RemoteGame::run_rom_frame : &RemoteGame::run_pack_frame;
  const protocol::Time deadline = steady_time() + longest_sprint;
  while (stage() != nullptr && client_.is_catching_up() && steady_time() < deadline) {
    (this->*run)(/*is_shown=*/false);
  }
  (this->*run)(/*is_shown=*/true);
  if (stage() != nullptr) stage()->record_to(client_.checked());
  // While it catches up, the console's save is older than the one that this seat last wrote.
  if (progress_ && rom_stage_ && !client_.is_catching_up())
    progress_->autosave(rom_stage_->recorded_save());
}

void RemoteGame::run_pack_frame(bool is_shown) {
  PackStage& console = *pack_stages_[0];
  client_.begin_frame();
  console.run_frame(is_shown, [&](const sim::AnyWorld& world) { client_.confirm(world); });
  if (is_shown) client_.update(steady_time());
  stats_.depth = console.probe().rollback_depth;
  stats_.deepest = std::max(stats_.deepest, stats_.depth);
  stats_.stalls = console.probe().stalled_frames;
}

void RemoteGame::run_rom_frame(bool is_shown) {
  const bool is_on = client_.table().started && !client_.is_finishing() && !client_.is_over();
  RomStage::Options options{.heard_seat = seat(), .follows_save = progress_.has_value()};
  if (setup_.draws) options.drawn_seats = {seat()};
  if (!is_on || !prepare_rom(client_.saves(), options)) return client_.update(steady_time());
  if (!netplay_) {
    netplay_.emplace(client_, *rom_stage_);
    if (progress_) progress_->begin_game(client_.saves()[seat()]);
    if (client_.path()) {
      fmt::print(stderr, "started with an input delay of {}\n", netplay_->plan().input_delay);
    }
  }
  netplay_->take(pad_for(netplay_->pads_taken() + 1));
  if (is_shown) client_.update(steady_time());
  netplay_->play([&](std::uint32_t frame) {
    const auto crash = rom_stage_->confirm(frame, netplay_->pads(frame));
    if (!crash || crash_) return;
    crash_ = fmt::format("on frame {}, {}", frame, *crash);
    client_.end_at(frame);
  });
  stats_ = netplay_->stats();
}

void RemoteGame::go_back_to_room() {
  if (netplay_) client_.finish_game();
}

void RemoteGame::finish() {
  for (client_.leave(steady_time()); !client_.is_over(); client_.update(steady_time())) {
    wait_for_frame(client_);
  }
  for (const std::string& line : client_.take_news()) fmt::print(stderr, "{}\n", line);
  if (stage() != nullptr && client_.game() == game_) stage()->record_to(client_.checked());
  netplay_.reset();
  end_progress();
  finish_recording();
  if (progress_ && progress_->failure()) throw InputError(*progress_->failure());
}

std::optional<std::string> RemoteGame::failure() const {
  return client_.phase() == client::Phase::failed ? client_.failure() : crash_;
}

std::span<const std::uint32_t> RemoteGame::picture(std::size_t /*screen*/) const {
  return stage() != nullptr ? stage()->picture(seat()) : std::span<const std::uint32_t>();
}

std::string RemoteGame::status() const {
  return fmt::format("ping {} ms, rollback {} (deepest {}), stalls {}", client_.ping_ms(),
                     stats_.depth, stats_.deepest, stats_.stalls + stats_.rests);
}

std::string RemoteGame::title() const {
  constexpr std::uint32_t patient_frames = 30;
  if (client_.is_over()) return "framelock: disconnected";
  if (!client_.table().started) {
    return fmt::format("framelock: room {}, ping {} ms", client_.code(), client_.ping_ms());
  }
  const std::string player = fmt::format("framelock: player {}", seat() + 1);
  if (client_.is_catching_up()) return player + ", catching up";
  if (!netplay_) return fmt::format("{}, {}", player, status());
  if (stats_.waiting > patient_frames) {
    return fmt::format("{}, waiting for player {}", player, netplay_->slowest_seat() + 1);
  }
  return fmt::format("{}, delay {}, {}", player, netplay_->plan().input_delay, status());
}

std::optional<std::string> play_script(const SeatSetup& setup) {
  catch_stop_signals();
  RemoteGame game(setup);
  while (!game.is_over() && told_to_stop == 0) game.run_frame({});
  game.finish();
  const std::size_t frames = setup.script.value().pads.size();
  fmt::print("the server confirmed {} of {} frames; {}\n", game.checked(), frames, game.status());
  if (game.failure() || game.checked() == frames) return game.failure();
  return "stopped before the last frame";
}

}  // namespace framelock::play
