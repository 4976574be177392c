#pragma once

#include <string>
#include <string_view>

namespace framelock::emulator {

// third_party/mgba/fetch.sh pins its source.
inline constexpr std::string_view mgba_version = "0.10.5";

inline std::string emulator_version() { return "mGBA " + std::string(mgba_version); }

}  // namespace framelock::emulator
