#include "net/protocol/rom.h"

#include <fmt/core.h>

#include "net/protocol/rom.pb.h"

namespace framelock::protocol {

RomIdentity RomIdentity::read(const stored::Rom& message) {
  const auto sanitize = [](std::string_view text) {
    return printable(text.substr(0, max_text_bytes));
  };
  return {sanitize(message.name()), sanitize(message.digest()), sanitize(message.emulator()),
          message.cable_version(), sanitize(message.start())};
}

void RomIdentity::write(stored::Rom& message) const {
  message.set_name(name.substr(0, max_text_bytes));
  message.set_digest(digest);
  message.set_emulator(emulator);
  message.set_cable_version(cable_version);
  message.set_start(start);
}

std::optional<RomDifference> find_difference(const RomIdentity& theirs, const RomIdentity& ours) {
  const auto differs = [](std::string_view what, const auto& there, const auto& here) {
    return RomDifference{what, fmt::format("{} there, and {} here", there, here)};
  };
  const auto title = [](const RomIdentity& rom) {
    return fmt::format("{} ({})", rom.name, rom.digest);
  };
  if (theirs.digest != ours.digest) return differs("another ROM", title(theirs), title(ours));
  if (theirs.emulator != ours.emulator) {
    return differs("another emulator version", theirs.emulator, ours.emulator);
  }
  if (theirs.cable_version != ours.cable_version) {
    return differs("another cable version", theirs.cable_version, ours.cable_version);
  }
  if (theirs.start != ours.start) {
    return differs("another set-up or other keys, or another tick", theirs.start, ours.start);
  }
  return std::nullopt;
}

std::string printable(std::string_view text) {
  std::string safe(text);
  for (char& letter : safe) {
    if (letter < ' ' || letter > '~') letter = '?';
  }
  return safe;
}

}  // namespace framelock::protocol
