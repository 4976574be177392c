#include "tools/play/remote/visit.h"

#include <fmt/core.h>

#include "tools/base/error.h"

namespace framelock::play {

Visit::Visit(const VisitSetup& setup) : setup_(setup), sockets_(client::resolve(setup.server)) {
  recording_file_.open(setup.record);
}

void Visit::enter(client::Visitor& visitor) {
  while (visitor.phase() == client::Phase::connecting && told_to_stop == 0) {
    sockets_.wait_until(protocol::steady_time() + protocol::frame_time, visitor);
    visitor.update(protocol::steady_time());
  }
  if (visitor.phase() == client::Phase::connecting || visitor.phase() == client::Phase::failed) {
    throw InputError(fmt::format("{}: {}", to_string(setup_.server),
                                 visitor.is_over() ? visitor.failure() : "interrupted"));
  }
}

void Visit::wait_for_frame(client::Visitor& visitor) {
  recording_file_.autosave([&] { return take_so_far(); });
  sockets_.wait_until(std::chrono::duration_cast<protocol::Time>(clock_.next().time_since_epoch()),
                      visitor);
  for (const std::string& line : visitor.take_news()) fmt::print(stderr, "{}\n", line);
}

bool Visit::prepare_rom(const std::vector<std::string>& saves, const RomStage::Options& options) {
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

void Visit::clear_stage() {
  if (rom_stage_) recording_file_.end_take(rom_stage_->take_so_far());
  coming_stage_ = {};
  rom_stage_ = nullptr;
  pack_stages_.clear();
}

Stage* Visit::stage() const {
  if (rom_stage_) return rom_stage_.get();
  return pack_stages_.empty() ? nullptr : pack_stages_[0].get();
}

std::vector<std::int16_t> Visit::take_sound() {
  return stage() != nullptr ? stage()->take_sound() : std::vector<std::int16_t>();
}

std::optional<Take> Visit::take_so_far() const {
  return rom_stage_ ? rom_stage_->take_so_far() : recorder_.take_so_far();
}

void Visit::finish_recording() { recording_file_.finish(take_so_far()); }

}  // namespace framelock::play
