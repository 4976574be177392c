#pragma once

// These write the objects of page/core_types.d.ts.

#include <nlohmann/json.hpp>

#include "tools/play/web/browser.h"

namespace framelock::web {

using Json = nlohmann::json;

// Returns where the bytes lie in the module's memory, for JavaScript to copy.
Json place_of(std::span<const std::byte> bytes);

Json info_of(const WebGame& game);
Json json_of(const Recording& recording);
Json status_of(Browser& browser);

}  // namespace framelock::web
