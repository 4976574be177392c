#include "tools/play/remote/room_session.h"

#include <fmt/core.h>

#include "tools/base/error.h"

namespace framelock::play {

RoomSession::RoomSession(const VisitSetup& setup)
    : setup_(setup), sockets_(client::resolve(setup.server)) {
  recording_file_.open(setup.record);
}

void RoomSession::enter(client::ClientBase& base_client) {
  while (base_client.phase() == client::Phase::connecting && told_to_stop == 0) {
    sockets_.wait_until(protocol::steady_time() + protocol::frame_time, base_client);
    base_client.update(protocol::steady_time());
  }
  if (base_client.phase() == client::Phase::connecting ||
      base_client.phase() == client::Phase::failed) {
    throw InputError(fmt::format("{}: {}", to_string(setup_.server),
                                 base_client.is_over() ? base_client.failure() : "interrupted"));
  }
}

void RoomSession::wait_for_frame(client::ClientBase& base_client) {
  recording_file_.autosave([&] { return take_so_far(); });
  sockets_.wait_until(std::chrono::duration_cast<protocol::Time>(clock_.next().time_since_epoch()),
                      base_client);
  for (const std::string& line : base_client.take_news()) fmt::print(stderr, "{}\n", line);
}

bool RoomSession::prepare_rom(const std::vector<std::string>& saves,
                              const RomStage::Options& options) {
  if (rom_stage_) return true;
  if (!coming_stage_.valid()) {
    coming_stage_ = std::async(std::launch::async, [rom = setup_.rom, saves, options] {
      return std::make_unique<RomStage>(*rom, saves, options);
    });
  }
  if (coming_stage_.wait_for(protocol::Time{}) != std::future_status::ready) return false;
  rom_stage_ = coming_stage_.get();
  return true;
}

void RoomSession::clear_stage() {
  if (rom_stage_) recording_file_.end_take(rom_stage_->take_so_far());
  coming_stage_ = {};
  rom_stage_ = nullptr;
  pack_stages_.clear();
}

Stage* RoomSession::stage() const {
  if (rom_stage_) return rom_stage_.get();
  return pack_stages_.empty() ? nullptr : pack_stages_[0].get();
}

std::vector<std::int16_t> RoomSession::take_sound() {
  return stage() != nullptr ? stage()->take_sound() : std::vector<std::int16_t>();
}

std::optional<Take> RoomSession::take_so_far() const {
  return rom_stage_ ? rom_stage_->take_so_far() : recorder_.take_so_far();
}

void RoomSession::finish_recording() { recording_file_.finish(take_so_far()); }

}  // namespace framelock::play
