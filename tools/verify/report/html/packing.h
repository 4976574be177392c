#pragma once

// These pack a recording's bulk for the page. page/unpack.js reverses each of them.

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "tools/verify/report/recording.h"

namespace framelock::report {

std::string deflated_base64(std::span<const std::uint8_t> bytes);

// Returns the PackedTraces of page/data.js.
nlohmann::json pack_traces(const Trace& golden, const Trace& now);

// Returns a PackedStrip of page/data.js. There must be some screens, all of one size.
nlohmann::json pack_strip(std::span<const machines::Screen* const> screens);

// Returns the PackedStills of page/data.js.
nlohmann::json pack_stills(std::span<const Still> stills);

}  // namespace framelock::report
