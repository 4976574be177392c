#include "net/secure/known_server.h"

#include <fmt/core.h>

#include "net/secure/state_file.h"

namespace framelock::secure {

KnownServer::KnownServer(const protocol::Address& server, std::optional<Fingerprint> accepted,
                         const std::filesystem::path& folder)
    : name_(pin_name(server)), accepted_(accepted), file_(folder / "known_servers") {
  const Pins pins = parse(read_state_file(file_));
  if (const auto found = pins.find(name_); found != pins.end()) pin_ = found->second;
}

Verdict KnownServer::check(const PeerCertificate& shown) {
  Verdict verdict = judge(name_, shown, pin_, accepted_);
  if (!verdict.pin || verdict.pin == pin_) return verdict;
  try {
    update_state_file(file_, [&](const std::string& text) {
      Pins pins = parse(text);
      // Another window may have pinned the server since this one started.
      const auto found = pins.find(name_);
      if (found != pins.end()) verdict = judge(name_, shown, found->second, accepted_);
      if (verdict.pin) pins[name_] = *verdict.pin;
      return to_text(pins);
    });
  } catch (const std::runtime_error& failure) {
    if (verdict.pin && !verdict.message.empty()) {
      verdict.message += fmt::format(", but only for this run ({})", failure.what());
    }
  }
  if (verdict.pin) pin_ = verdict.pin;
  return verdict;
}

Pins KnownServer::parse(const std::string& text) const try {
  return parse_pins(text);
} catch (const std::runtime_error& damage) {
  throw std::runtime_error(fmt::format("{}:{}", file_.string(), damage.what()));
}

}  // namespace framelock::secure
