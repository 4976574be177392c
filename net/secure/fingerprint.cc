#include "net/secure/fingerprint.h"

#include <fmt/format.h>

#include <charconv>

namespace framelock::secure {

std::string to_string(const Fingerprint& fingerprint) {
  return fmt::format("{:02X}", fmt::join(fingerprint.bytes, ":"));
}

std::optional<Fingerprint> parse_fingerprint(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char letter) { return letter == ':' || letter == ' '; });
  Fingerprint fingerprint;
  if (digits.size() != 2 * fingerprint.bytes.size()) return std::nullopt;
  const char* pair = digits.data();
  for (std::uint8_t& byte : fingerprint.bytes) {
    if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) return std::nullopt;
    pair += 2;
  }
  return fingerprint;
}

}  // namespace framelock::secure
