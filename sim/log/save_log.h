#pragma once

// Save RAM holds a game's inputs as a header and then blocks of run-length inputs. Each block ends
// in a state hash and a checksum. docs/formats.md has the layout.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "sim/engine/any_world.h"
#include "sim/pack.h"

namespace framelock::sim {

inline constexpr std::size_t save_ram_size = 32 * std::size_t{1024};
inline constexpr std::uint16_t log_version = 1;

// The header says what was played. It is stored as it lies in memory.
struct LogHeader {
  using Name = std::array<char, max_pack_name>;

  std::array<char, 4> magic{'F', 'L', 'S', 'V'};
  std::uint16_t version = log_version;
  std::uint16_t state_version = sim::state_version;
  std::uint32_t player_count = 0;
  // Together these make the pack's digest. They are kept apart to tell which half is wrong.
  std::uint32_t level_digest = 0;
  std::uint32_t tuning_digest = 0;
  Name level_name{};
  Name tuning_name{};
  std::uint32_t checksum = 0;

  // The console takes a second to digest a large level, so it does that once.
  static LogHeader of(const Pack& pack, std::uint32_t level_digest, int player_count);
};

std::string_view text_of(const LogHeader::Name& name);

struct LogBlock {
  static constexpr std::size_t max_frames = 50;  // under a second

  std::size_t frames = 0;
  std::array<Pads, max_frames> pads{};
  std::uint32_t world_hash = 0;  // after the last of them
};

class LogMedium {
 public:
  virtual std::size_t size() const = 0;
  // Writes the bytes in order, one at a time.
  virtual void write(std::size_t offset, std::span<const std::uint8_t> bytes) = 0;

 protected:
  ~LogMedium() = default;
};

// Wherever power fails, the medium holds every block that was written whole.
class LogWriter {
 public:
  // Replaces what the medium held.
  LogWriter(LogMedium& medium, LogHeader header);

  // Logs the frame whose `pads` led to `world`.
  void add(const Pads& pads, const AnyWorld& world);

  // Writes the frames that do not fill a block yet. `world` is the last one added.
  void flush(const AnyWorld& world);

  bool is_full() const { return full_; }

 private:
  void write_byte(std::size_t offset, std::uint8_t byte) { medium_.write(offset, {&byte, 1}); }

  LogMedium& medium_;
  std::size_t end_ = sizeof(LogHeader);
  std::uint32_t checksum_;
  bool full_ = false;
  LogBlock pending_;
};

// Copies the log in `contents`, which is all that the medium holds, to its far end, where it lasts
// until the next log grows into it. A log with no frames is not copied.
void set_log_aside(LogMedium& medium, std::span<const std::uint8_t> contents);

// Returns the log that was last set aside, or nothing if there is none or it is no longer whole.
std::span<const std::uint8_t> log_set_aside(std::span<const std::uint8_t> contents);

enum class LogFault : std::uint8_t { none, not_a_log, newer, truncated, damaged };

// The bytes need not be trusted, and must outlive the reader.
class LogReader {
 public:
  explicit LogReader(std::span<const std::uint8_t> bytes);

  // Returns false at the end, and at a fault.
  bool read(LogBlock& block);

  LogFault fault() const { return fault_; }
  const LogHeader& header() const { return header_; }
  std::size_t bytes_unread() const { return rest_.size(); }

  // Once `read` has returned false, this says whether the game went on after the medium filled.
  bool ran_out_of_room() const { return ran_out_of_room_; }

 private:
  LogFault read_header();
  LogFault read_block(LogBlock& block);

  std::span<const std::uint8_t> rest_;
  LogHeader header_;
  std::uint32_t checksum_ = 0;
  bool ran_out_of_room_ = false;
  LogFault fault_;
};

}  // namespace framelock::sim
