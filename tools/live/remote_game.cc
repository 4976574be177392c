#include "tools/live/remote_game.h"

#include <fmt/core.h>

#include <cstdio>

#include "tools/formats/error.h"

namespace framelock::live {

using client::Phase;
using protocol::steady_time;

RemoteGame::RemoteGame(const RemoteSetup& setup)
    : setup_(setup),
      sockets_(setup.server, setup.wish),
      console_(cartridge::game_rom(shelf_.games,
                                   setup.script ? gba::Boot::link_scripted : gba::Boot::link),
               {.draws = !setup.script}),
      cable_(console_, client_.table().terms.seat, client_.table().terms.player_count,
             [this](link::Word sent) { return client_.exchange(sent); }) {
  if (!setup.script) return;
  const std::size_t seat = client_.table().terms.seat;
  if (std::cmp_greater_equal(seat, setup.script->player_count)) {
    finish();
    throw formats::InputError(fmt::format("the inputs have no column for player {}", seat + 1));
  }
  if (sim::pack_digest(setup.script->game.rules()) != sim::pack_digest(shelf_.games[0].rules())) {
    fmt::print(stderr,
               "note: the room has another level or tuning than the inputs were made for\n");
  }
  client_.end_at(static_cast<std::uint32_t>(setup.script->pads.size()));
  console_.feed_keypad([this, seat] { return setup_.script->next_pad(console_.probe(), seat); });
}

cartridge::Shelf RemoteGame::take_seat() {
  while (client_.phase() == Phase::connecting && told_to_stop == 0) {
    wait();
    client_.update(steady_time());
  }
  if (client_.phase() != Phase::seated) {
    throw formats::InputError(fmt::format("{}: {}", to_string(setup_.server),
                                          client_.is_over() ? client_.failure() : "interrupted"));
  }
  const link::Terms& terms = client_.table().terms;
  if (terms.seat == 0) fmt::print("room {}\n", client_.code());
  std::fflush(stdout);
  fmt::print(stderr, "you are player {} of {}\n", terms.seat + 1, terms.player_count);
  return {{formats::OwnedPack::from_bytes(protocol::as_bytes(client_.pack()))}, {setup_.origin}};
}

void RemoteGame::wait() {
  sockets_.wait_until(std::chrono::duration_cast<protocol::Time>(clock_.next().time_since_epoch()));
}

void RemoteGame::run_frame(sim::Pad pad) {
  wait();
  client_.begin_frame();
  console_.hold(pad);
  console_.run_frame();
  const gba::Probe& probe = console_.probe();
  while (const auto world = feed_.next(probe)) {
    if (world->frame() > 0) client_.confirm(*world);
  }
  client_.update(steady_time());

  recorder_.observe(probe, shelf_);
  deepest_rollback_ = std::max(deepest_rollback_, probe.rollback_depth);
  for (const std::string& line : client_.take_news()) fmt::print(stderr, "{}\n", line);
}

std::optional<std::string> RemoteGame::finish() {
  for (client_.leave(steady_time()); !client_.is_over(); client_.update(steady_time())) wait();
  if (!setup_.record.empty()) recorder_.save(setup_.record);
  if (client_.phase() == Phase::failed) return client_.failure();
  return std::nullopt;
}

std::string RemoteGame::status() const {
  const gba::Probe& probe = console_.probe();
  return fmt::format("ping {} ms, rollback {} (deepest {}), stalls {}", client_.ping_ms(),
                     probe.rollback_depth, deepest_rollback_, probe.stalled_frames);
}

std::optional<std::string> play_script(const RemoteSetup& setup) {
  catch_stop_signals();
  RemoteGame game(setup);
  while (!game.client().is_over() && told_to_stop == 0) game.run_frame({});
  std::optional<std::string> failure = game.finish();
  const std::size_t frames = setup.script->pads.size();
  fmt::print("the server confirmed {} of {} frames; {}\n", game.client().checked(), frames,
             game.status());
  if (failure || game.client().checked() == frames) return failure;
  return "stopped before the last frame";
}

}  // namespace framelock::live
