#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "sim/tuning.h"
#include "tools/formats/key.h"

namespace framelock::formats {

inline constexpr int tuning_version = 1;

struct NamedTuning {
  std::string name;            // a built-in name, or the file's without its ending
  std::filesystem::path path;  // empty if built in
  sim::Tuning tuning;
};

// Returns each model's defaults under its own name, and `modern`.
std::span<const NamedTuning> built_in_tunings();

// Returns TOML with every key, which reads back as the same tuning.
std::string format_tuning(const sim::Tuning& tuning);

}  // namespace framelock::formats
