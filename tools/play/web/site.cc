#include "tools/play/web/site.h"

#include <nlohmann/json.hpp>

#include "tools/play/web/page_files.h"

namespace framelock::web {
namespace {

constexpr std::string_view game_name = "game.bin";
constexpr std::string_view generator = "framelock";

// A browser would not trust the certificate of a server on its own machine, and needs none there.
std::string origin_of(const secure::Url& server) {
  const std::string& host = server.address.host;
  const bool is_loopback = host == "localhost" || host == "127.0.0.1" || host == "::1";
  const bool is_plain = is_loopback && server.address.port != 443;
  return (is_plain ? "ws://" : "wss://") + secure::authority_of(server);
}

void allow_connections(std::string& page, const secure::Url& server) {
  constexpr std::string_view directive = "connect-src 'self'";
  const std::string origin = origin_of(server);
  // A policy cannot name an IPv6 address, so it then names the scheme.
  const bool is_ipv6 = server.address.host.find(':') != std::string::npos;
  page.insert(page.find(directive) + directive.size(),
              " " + (is_ipv6 ? origin.substr(0, origin.find('/')) : origin));
}

}  // namespace

std::vector<SiteFile> make_site(const WebGame& game, const std::optional<secure::Url>& server) {
  nlohmann::json settings{
      {"version", 1}, {"generator", generator}, {"game", game_name}, {"server", nullptr}};
  if (server) settings["server"] = origin_of(*server) + server->folder + "play";
  std::vector<SiteFile> files{{std::string(site_settings_name), settings.dump() + '\n'}};
  files.push_back({std::string(game_name), game.bytes()});
  for (const auto& [name, bytes] : page_files()) {
    files.push_back({name, std::string(bytes)});
    if (server && name == "index.html") allow_connections(files.back().bytes, *server);
  }
  return files;
}

bool is_site_settings(std::string_view text) {
  const auto settings = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  return settings.contains("generator") && settings["generator"] == generator;
}

}  // namespace framelock::web
