#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "tools/search/repair/beam.h"
#include "tools/search/script.h"

namespace framelock::search {

// These are for a caller to try in turn. Small changes come first.
inline constexpr std::array<Beam::Shape, 7> beam_shapes{{
    {.reach = 6, .width = 1024, .resolution = resolutions.back()},
    {.reach = 24, .width = 1024, .resolution = resolutions[2]},
    {.reach = 32, .width = 1024, .resolution = resolutions[3], .is_guided = true},
    {.reach = 64, .width = 8192, .resolution = resolutions[3], .is_guided = true},
    {.reach = 64, .width = 4096, .resolution = resolutions[1]},
    {.reach = 64, .width = 16'384, .resolution = resolutions[3]},
    {.reach = 256, .width = 16'384, .resolution = resolutions[2]},
}};

// Says where player 1's feet were after each hold, in pixels, before the game changed.
using HoldEnds = std::vector<std::optional<sim::Point>>;

// `old_path` has the feet after each traced frame.
HoldEnds hold_ends(std::span<const formats::Step> steps, std::span<const sim::Point> old_path);

// Returns the steps with other lengths for their first holds.
std::vector<formats::Step> retimed(std::vector<formats::Step> steps,
                                   std::span<const std::uint32_t> frames);

// Runs beams over a replay's steps.
class Retimer {
 public:
  struct Options {
    ScorerFactory make_scorer = {};
    bool stops_at_a_score = false;
    std::size_t narrowest_beam = 8;          // for a slow game
    std::uint64_t most_frames = UINT64_MAX;  // over all runs, each of which finishes its last hold
  };

  // The steps must include a hold, and outlive it. This plays those before the first hold.
  Retimer(const machines::GamePointer& game, std::filesystem::path replay,
          std::span<const formats::Step> steps, const HoldEnds& old_ends, const Budget& budget);

  // Returns the best timing that passes every line, if this shape finds one.
  std::optional<Beam::Best> run(Beam::Shape shape, const Options& options);

  // Returns the latest line that has stopped every timing of a run. It has line 0 if none has.
  const ScriptFailure& obstacle() const { return obstacle_; }
  std::uint64_t frames_played() const { return frames_played_; }

 private:
  std::filesystem::path replay_;
  machines::Playhead start_;
  StateBudget budget_;
  PlayheadPool playheads_;
  Survey survey_;
  std::vector<Segment> segments_;
  ScriptFailure obstacle_;
  std::uint64_t frames_played_ = 0;
};

}  // namespace framelock::search
