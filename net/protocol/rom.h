#pragma once

// How rooms and matches speak of a user's ROM, which itself never travels.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace framelock::stored {
class Rom;
}

namespace framelock::protocol {

// The largest chip of any cartridge, and the state of its clock.
inline constexpr std::size_t max_save_bytes = (128 << 10) + 16;

// rom.proto explains the fields.
struct RomIdentity {
  static constexpr std::size_t max_text_bytes = 64;

  std::string name;
  std::string digest;
  std::string emulator;
  std::uint32_t cable_version = 0;
  std::string start;

  // Its texts are cut to length and made safe to print.
  static RomIdentity read(const stored::Rom& message);
  void write(stored::Rom& message) const;
};

struct RomDifference {
  std::string_view what;  // such as "another ROM"
  std::string detail;     // both sides of it
};

// The first thing that would make them play differently.
std::optional<RomDifference> find_difference(const RomIdentity& theirs, const RomIdentity& ours);

// Text from the other end, which a terminal must not take for commands.
std::string printable(std::string_view text);

}  // namespace framelock::protocol
