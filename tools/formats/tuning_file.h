#pragma once

#include <filesystem>
#include <string_view>

#include "tools/formats/tuning.h"

namespace framelock::formats {

sim::Tuning parse_tuning(std::string_view toml, const std::filesystem::path& path);

// `reference` is a built-in name, or a path relative to the file `from`.
NamedTuning load_tuning(std::string_view reference, Overrides overrides = {},
                        const std::filesystem::path& from = {});

}  // namespace framelock::formats
