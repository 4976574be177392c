#include "client-gba/game/session.h"

#include <algorithm>
#include <atomic>

#include "client-gba/game/dialog.h"
#include "client-gba/hardware/system.h"
#include "client-gba/view/text.h"

namespace framelock::gba {

// The linker puts it at `probe_address`.
[[gnu::section(".bss.probe")]] constinit Probe probe;

namespace {

// This is too large for the stack.
constinit std::optional<sim::Engine> loaded_engine;

// An emulator may look between any two instructions, so a count must change after what it counts.
void announce(std::uint32_t& count, std::uint32_t value) {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  count = value;
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

}  // namespace

const sim::Engine& load_engine(const sim::Rules& rules) {
  load_core(rules.tuning);
  return loaded_engine.emplace(rules);
}

Session::Session(const Catalog& catalog, Setup setup)
    : rules_(catalog[setup.pack_index].pack.rules),
      engine_(load_engine(rules_)),
      world_(catalog.start() != nullptr ? *catalog.start() : engine_.start(setup.player_count)),
      stage_(engine_, world_, setup.seat, catalog[setup.pack_index].look) {
  const Catalog::Entry& entry = catalog[setup.pack_index];
  if (setup.recorded) {
    if (SaveRam::may_hold_log()) sim::set_log_aside(save_ram_, SaveRam::read());
    log_.emplace(save_ram_, sim::LogHeader::of(entry.pack, entry.level_digest, setup.player_count));
  }
  announce(probe.worlds_published, 0);
  probe.pack_index = setup.pack_index;
  probe.is_recorded = setup.recorded;
  probe.world_address = reinterpret_cast<std::uintptr_t>(world_.bytes().data());
  probe.pads_taken = probe.save_is_full = probe.dropped_frames = 0;
  probe.rollback_depth = probe.stalled_frames = 0;
  probe.worst_tick_cycles = probe.worst_frame_cycles = 0;
  announce(probe.games_started, probe.games_started + 1);
  publish();
  draw();
  next_frame();
}

void Session::advance(const sim::Pads& pads) {
  const std::uint32_t cycles = cycles_for([&] { engine_.tick(world_, pads); });
  probe.worst_tick_cycles = std::max(probe.worst_tick_cycles, cycles);
  keep_frame(pads);
}

void Session::confirm(const sim::Pads& pads, const sim::AnyWorld& next) {
  world_.assign(next);
  keep_frame(pads);
}

void Session::draw(const sim::AnyWorld& shown) {
  stage_.show(shown);
  clear_text();
  stage_.draw_score(shown);
  if (log_ && log_->is_full()) {
    print_centred(1, "SAVE RAM IS FULL", Ink::bad);
    probe.save_is_full = 1;
  }
}

void Session::finish_frame() {
  const std::uint32_t cycles = cycles_this_frame();
  probe.worst_frame_cycles = std::max(probe.worst_frame_cycles, cycles);
  probe.dropped_frames += next_frame() - 1;
}

void Session::save() {
  if (log_) log_->flush(world_);
}

void Session::keep_frame(const sim::Pads& pads) {
  probe.pads[world_.frame() % probe.pads.size()] = pads;
  publish();
  if (log_) log_->add(pads, world_);
}

void Session::publish() {
  probe.worlds[world_.frame() % probe.worlds.size()].assign(world_);
  announce(probe.worlds_published, world_.frame() + 1);
}

}  // namespace framelock::gba
