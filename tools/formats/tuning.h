#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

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

sim::Tuning parse_tuning(std::string_view toml, const std::filesystem::path& path);

// Returns TOML with every key, which reads back as the same tuning.
std::string format_tuning(const sim::Tuning& tuning);

// `reference` is a built-in name, or a path relative to the file `from`.
NamedTuning load_tuning(std::string_view reference, Overrides overrides = {},
                        const std::filesystem::path& from = {});

}  // namespace framelock::formats
