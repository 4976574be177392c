#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "client-gba/format/probe.h"
#include "client-gba/game/catalog.h"
#include "client-gba/hardware/save_ram.h"
#include "client-gba/view/stage.h"
#include "sim/log/save_log.h"

namespace framelock::gba {

extern constinit Probe probe;

// Replaces the engine with one for these rules, which must outlive its use.
const sim::Engine& load_engine(const sim::Rules& rules);

// A session holds one game's world, recording and picture, from its first frame. It does not care
// where the pads come from. Keep it on the stack, which is in the fast memory.
class Session {
 public:
  struct Setup {
    std::size_t pack_index = 0;
    int player_count = 1;
    std::size_t seat = 0;
    bool recorded = true;
  };

  Session(const Catalog& catalog, Setup setup);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { save(); }

  const sim::AnyWorld& world() const { return world_; }

  // Plays a frame for good: it is recorded, and an emulator may check it.
  void advance(const sim::Pads& pads);

  // Records and publishes a frame that has already been played elsewhere.
  void confirm(const sim::Pads& pads, const sim::AnyWorld& next);

  // Starts a new picture with a world in it, by default the latest that is final. More text may go
  // on top.
  void draw(const sim::AnyWorld& shown);
  void draw() { draw(world_); }

  // Shows the picture at the vertical blank, and keeps count of the frames that missed theirs.
  void finish_frame();

  // Brings save RAM up to date before a wait.
  void save();

 private:
  void keep_frame(const sim::Pads& pads);
  void publish();

  sim::Rules rules_;
  const sim::Engine& engine_;
  sim::AnyWorld world_;
  Stage stage_;
  SaveRam save_ram_;
  std::optional<sim::LogWriter> log_;
};

}  // namespace framelock::gba
