#pragma once

// Rooms and matches identify a user's ROM by these.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace framelock::stored {
class Rom;
}

namespace framelock::protocol {

// This holds the largest save chip of any cartridge, and the state of its clock.
inline constexpr std::size_t max_save_bytes = (128 << 10) + 16;

// rom.proto explains the fields.
struct RomIdentity {
  static constexpr std::size_t max_text_bytes = 64;

  std::string name;
  std::string digest;
  std::string emulator;
  std::uint32_t cable_version = 0;
  std::string start;

  // Cuts each text to `max_text_bytes`, and makes it safe to print.
  static RomIdentity read(const stored::Rom& message);
  void write(stored::Rom& message) const;
};

struct RomDifference {
  std::string_view what;  // such as "another ROM"
  std::string detail;     // both sides of it
};

// Returns the first difference that would make the two play differently.
std::optional<RomDifference> find_difference(const RomIdentity& theirs, const RomIdentity& ours);

// Replaces all but printable ASCII, so that a peer's text cannot send commands to a terminal.
std::string printable(std::string_view text);

}  // namespace framelock::protocol
