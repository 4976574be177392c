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

// A valid pack that owns its bytes. Copies share them.
class OwnedPack {
 public:
  // Starts given by a replay, which are taken exactly. A level's own are nudged to fit the body.
  struct ExactStarts {
    Starts starts;
    std::filesystem::path file;
  };

  OwnedPack(const LevelFile& level, const NamedTuning& tuning, const ExactStarts& exact = {});

  // Each of these throws if the pack is not valid.
  explicit OwnedPack(const sim::Pack& pack);
  static OwnedPack from_bytes(std::span<const std::uint8_t> bytes);

  // The same level and starts, with the overrides of its model applied.
  OwnedPack with_overrides(Overrides overrides) const;

  const sim::Rules& rules() const { return pack_.rules; }
  const sim::Model& model() const { return pack_.rules.tuning.model(); }
  std::string_view level_name() const { return pack_.level_name; }
  std::string_view tuning_name() const { return pack_.tuning_name; }
  std::span<const std::uint8_t> bytes() const { return *bytes_; }

  // In pixels. A seat that starts where seat 1 does has none of its own.
  Starts starts() const;

  // The level as the model has it, with those starts.
  LevelFile level() const;

  // Whether the model would find the same tiles and objects in that.
  bool has_level(const LevelFile& level) const;

 private:
  explicit OwnedPack(std::vector<std::uint8_t> bytes);

  std::shared_ptr<const std::vector<std::uint8_t>> bytes_;
  sim::Pack pack_;
};

}  // namespace framelock::formats
