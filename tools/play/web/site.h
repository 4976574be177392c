#pragma once

// A site is the page with one game inside, for any host of static files.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/secure/url.h"
#include "tools/play/web/web_game.h"

namespace framelock::web {

struct SiteFile {
  std::string name;
  std::string bytes;
};

inline constexpr std::string_view site_settings_name = "site.json";

// The settings come first. With no server, the game is played alone.
std::vector<SiteFile> make_site(const WebGame& game, const std::optional<secure::Url>& server);

// Returns whether the text is the settings of a site that `make_site` made.
bool is_site_settings(std::string_view text);

}  // namespace framelock::web
