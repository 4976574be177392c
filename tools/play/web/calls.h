#pragma once

// page/core.js makes each call as JSON, with at most one run of bytes beside it.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/play/web/json.h"

namespace framelock::web {

class Calls {
 public:
  explicit Calls(Page& page) : browser_(page) {}

  Browser& browser() { return browser_; }

  // Returns {"value": ...} or {"error": TEXT}. Any bytes that it points to last until the next
  // call.
  std::string call(std::string_view request, std::string_view bytes);

 private:
  Json perform(const Json& request, std::string_view bytes);
  Json picture(std::size_t screen);
  Json take_sound();

  Browser browser_;
  std::optional<Recording> recording_;
  std::vector<std::uint32_t> picture_;
  std::vector<std::int16_t> sound_;
};

// A player's text may be any bytes.
inline std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace framelock::web
