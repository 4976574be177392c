#include "net/secure/pins.h"

#include <fmt/core.h>

#include <cctype>
#include <sstream>
#include <stdexcept>

#include "net/secure/url.h"

namespace framelock::secure {
namespace {

constexpr std::string_view pins_heading = "framelock known servers ";
constexpr std::string_view pins_version = "1";
constexpr std::string_view by_authority = "authority";

// Returns nothing unless the line is a server's address and its pin.
std::optional<Pins::value_type> parse_pin_line(const std::string& line) try {
  std::string server;
  std::string value;
  std::string rest;
  std::istringstream(line) >> server >> value >> rest;
  const Pin pin{parse_fingerprint(value)};
  if ((!pin.fingerprint && value != by_authority) || !rest.empty()) return std::nullopt;
  return Pins::value_type(pin_name(parse_url(server).address), pin);
} catch (const std::invalid_argument&) {
  return std::nullopt;
}

}  // namespace

std::string pin_name(const protocol::Address& server) {
  std::string name = to_string(server);
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
  return name;
}

Pins parse_pins(std::string_view text) {
  std::istringstream lines{std::string(text)};
  std::string line;
  if (!std::getline(lines, line)) return {};
  // An editor may have added a byte order mark, or CRLF.
  const std::size_t heading = line.find(pins_heading);
  if (heading == std::string::npos) {
    throw std::runtime_error("1: this is not a list of known servers; move the file away");
  }
  std::string version;
  std::string more;
  if (std::istringstream(line.substr(heading + pins_heading.size())) >> version >> more) {
    throw std::runtime_error("1: text follows the version; end each line with LF or CRLF");
  }
  if (version != pins_version) {
    throw std::runtime_error("1: a newer framelock wrote this file; upgrade, or move it away");
  }
  Pins pins;
  for (int number = 2; std::getline(lines, line); ++number) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    const auto entry = parse_pin_line(line);
    if (!entry) {
      throw std::runtime_error(
          fmt::format("{}: expected HOST:PORT, then a fingerprint or '{}'; mend or delete the line",
                      number, by_authority));
    }
    pins[entry->first] = entry->second;
  }
  return pins;
}

std::string to_text(const Pins& pins) {
  std::string text = fmt::format("{}{}\n", pins_heading, pins_version);
  for (const auto& [server, pin] : pins) {
    text += fmt::format("{} {}\n", server,
                        pin.fingerprint ? to_string(*pin.fingerprint) : std::string(by_authority));
  }
  return text;
}

Verdict judge(std::string_view server, const PeerCertificate& shown,
              const std::optional<Pin>& known, const std::optional<Fingerprint>& accepted) {
  if (shown.doubt.empty()) return {Pin{}};
  const Pin pin{shown.fingerprint};
  const std::string fingerprint = to_string(shown.fingerprint);
  if (accepted && accepted != shown.fingerprint) {
    return {
        .message = fmt::format(
            "its certificate is not the one that --accept-certificate names, but {}", fingerprint)};
  }
  if (known == pin) return {pin};
  if (accepted || !known) {
    return {pin, fmt::format("{} {}: pinned its certificate, {}",
                             known ? "as asked for" : "first visit to", server, fingerprint)};
  }
  return {
      .message = fmt::format(
          "{}, so someone may be posing as it. Ask its owner for the fingerprint that it "
          "prints. If that is this one, add: --accept-certificate {}",
          known->fingerprint
              ? "its certificate has changed"
              : fmt::format("no authority vouches for its certificate any more ({})", shown.doubt),
          fingerprint)};
}

}  // namespace framelock::secure
