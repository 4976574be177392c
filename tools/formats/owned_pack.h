#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "sim/engine/any_pack.h"
#include "tools/formats/level.h"
#include "tools/formats/tuning.h"

namespace framelock::formats {

// Holds a valid pack and owns its bytes. Copies share them.
class OwnedPack {
 public:
  // A replay's starts are taken exactly, whereas a level's own are nudged to fit the body.
  struct ExactStarts {
    Starts starts;
    std::filesystem::path file;
  };

  OwnedPack(const LevelFile& level, const NamedTuning& tuning, const ExactStarts& exact = {});

  // Each of these throws if the pack is not valid.
  explicit OwnedPack(const sim::Pack& pack);
  static OwnedPack from_bytes(std::span<const std::uint8_t> bytes);

  // Returns the same level and starts, with the overrides of its model applied.
  OwnedPack with_overrides(Overrides overrides) const;

  const sim::Rules& rules() const { return pack_.rules; }
  const sim::Model& model() const { return pack_.rules.tuning.model(); }
  std::string_view level_name() const { return pack_.level_name; }
  std::string_view tuning_name() const { return pack_.tuning_name; }
  std::span<const std::uint8_t> bytes() const { return *bytes_; }

  // Returns the starts in pixels. A seat that starts where seat 1 does has none of its own.
  Starts starts() const;

  // Returns the level as the model sees it, with the pack's starts.
  LevelFile level() const;

  // Returns whether the model would find the same tiles and objects in `level`.
  bool has_level(const LevelFile& level) const;

 private:
  explicit OwnedPack(std::vector<std::uint8_t> bytes);

  std::shared_ptr<const std::vector<std::uint8_t>> bytes_;
  sim::Pack pack_;
};

}  // namespace framelock::formats
