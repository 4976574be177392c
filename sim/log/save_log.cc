#include "sim/log/save_log.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "sim/hash.h"
#include "sim/log/bytes.h"

namespace framelock::sim {
namespace {

static_assert(sizeof(LogHeader) == 88 && std::has_unique_object_representations_v<LogHeader>);

// One of these stands where the next block's frame count will go. Neither is what blank or wiped
// memory holds.
constexpr std::uint8_t end_mark = 0xE5;
constexpr std::uint8_t full_mark = 0xF1;

// A run is 16 bits: the buttons, and above them the count of frames.
constexpr int run_length_shift = 10;
static_assert(LogBlock::max_frames < 1 << (16 - run_length_shift));

std::uint32_t checksum_of(const LogHeader& header) {
  return Hash{}.add_bytes(bytes_of(header).first(offsetof(LogHeader, checksum))).value();
}

// Each checksum covers the one before, so blocks left over from an older game never pass.
std::uint32_t chained_checksum(std::uint32_t previous, std::span<const std::uint8_t> block) {
  return Hash{}.add_word(previous).add_bytes(block).value();
}

LogHeader::Name name_from(std::string_view text) {
  LogHeader::Name name{};
  std::copy_n(text.begin(), std::min(text.size(), name.size()), name.begin());
  return name;
}

class EncodedBlock {
 public:
  template <class T>
  void append(T value) {
    for (const std::uint8_t byte : bytes_of(value)) bytes_[size_++] = byte;
  }

  void append_runs(const LogBlock& block, std::size_t seat) {
    for (std::size_t first = 0, last = 0; first < block.frames; first = last) {
      const Pad pad = block.pads[first][seat];
      while (last < block.frames && block.pads[last][seat] == pad) ++last;
      append(static_cast<std::uint16_t>(pad.bits | (last - first) << run_length_shift));
    }
  }

  std::span<const std::uint8_t> bytes() const { return {bytes_.data(), size_}; }

 private:
  // A block holds the frame count, the runs, the hash, the checksum and the end mark.
  std::array<std::uint8_t, 1 + 2 * LogBlock::max_frames * max_players + 4 + 4 + 1> bytes_;
  std::size_t size_ = 0;
};

// The trailer is the last bytes of the medium, after a log that is set aside.
struct Trailer {
  std::uint32_t log_size = 0;
  std::array<char, 4> magic{'F', 'L', 'S', 'A'};
};

// Returns the log's size with its end mark, or 0 unless the log is whole and has a frame.
std::size_t size_of_log(std::span<const std::uint8_t> bytes) {
  LogReader reader(bytes);
  bool has_frames = false;
  for (LogBlock block; reader.read(block);) has_frames = true;
  const bool is_whole = has_frames && reader.fault() == LogFault::none;
  return is_whole ? bytes.size() - reader.bytes_unread() + 1 : 0;
}

}  // namespace

void set_log_aside(LogMedium& medium, std::span<const std::uint8_t> contents) {
  const std::size_t size = size_of_log(contents);
  const std::size_t end = medium.size() - sizeof(Trailer);
  if (size == 0 || sizeof(LogHeader) + 1 + size > end) return;
  // A loss of power must not leave half of a long log under its own copy.
  if (2 * size > end) medium.write(0, bytes_of(std::uint8_t{0}));
  medium.write(end - size, contents.first(size));
  medium.write(end, bytes_of(Trailer{static_cast<std::uint32_t>(size)}));
}

std::span<const std::uint8_t> log_set_aside(std::span<const std::uint8_t> contents) {
  Trailer trailer;
  auto last = contents.last(std::min(contents.size(), sizeof trailer));
  if (!take(last, trailer) || trailer.magic != Trailer{}.magic ||
      trailer.log_size > contents.size() - sizeof trailer) {
    return {};
  }
  const auto log = contents.last(trailer.log_size + sizeof trailer).first(trailer.log_size);
  return log.first(size_of_log(log));
}

LogHeader LogHeader::of(const Pack& pack, std::uint32_t level_digest, int player_count) {
  return {.state_version = state_version_of(pack.rules.tuning),
          .player_count = static_cast<std::uint32_t>(player_count),
          .level_digest = level_digest,
          .tuning_digest = sim::tuning_digest(pack.rules.tuning),
          .level_name = name_from(pack.level_name),
          .tuning_name = name_from(pack.tuning_name)};
}

std::string_view text_of(const LogHeader::Name& name) {
  return {name.data(),
          static_cast<std::size_t>(std::find(name.begin(), name.end(), '\0') - name.begin())};
}

LogWriter::LogWriter(LogMedium& medium, LogHeader header)
    : medium_(medium), checksum_(checksum_of(header)) {
  header.checksum = checksum_;
  // Without its first byte the medium holds no log, rather than half of each of two.
  write_byte(0, 0);
  medium_.write(1, bytes_of(header).subspan(1));
  write_byte(end_, end_mark);
  write_byte(0, bytes_of(header)[0]);
}

void LogWriter::add(const Pads& pads, const AnyWorld& world) {
  pending_.pads[pending_.frames++] = pads;
  if (pending_.frames == LogBlock::max_frames) flush(world);
}

void LogWriter::flush(const AnyWorld& world) {
  if (full_) pending_.frames = 0;
  if (pending_.frames == 0) return;
  EncodedBlock block;
  block.append(static_cast<std::uint8_t>(pending_.frames));
  for (std::size_t seat = 0; seat < world.player_count(); ++seat) block.append_runs(pending_, seat);
  block.append(hash(world));
  checksum_ = chained_checksum(checksum_, block.bytes());
  block.append(checksum_);
  block.append(end_mark);
  pending_.frames = 0;

  const auto bytes = block.bytes();
  full_ = bytes.size() > medium_.size() - end_;
  if (full_) return write_byte(end_, full_mark);
  // The old end mark stands until all that follows it is in place.
  medium_.write(end_ + 1, bytes.subspan(1));
  write_byte(end_, bytes[0]);
  end_ += bytes.size() - 1;
}

LogReader::LogReader(std::span<const std::uint8_t> bytes) : rest_(bytes), fault_(read_header()) {}

LogFault LogReader::read_header() {
  const auto magic = bytes_of(header_.magic);
  if (rest_.size() < magic.size() || !std::equal(magic.begin(), magic.end(), rest_.begin())) {
    return LogFault::not_a_log;
  }
  if (!take(rest_, header_)) return LogFault::truncated;
  if (header_.version > log_version) return LogFault::newer;
  checksum_ = checksum_of(header_);
  const bool is_valid = header_.checksum == checksum_ && header_.player_count >= 1 &&
                        header_.player_count <= max_players;
  return is_valid ? LogFault::none : LogFault::damaged;
}

bool LogReader::read(LogBlock& block) {
  if (fault_ != LogFault::none) return false;
  if (!rest_.empty() && (rest_[0] == end_mark || rest_[0] == full_mark)) {
    ran_out_of_room_ = rest_[0] == full_mark;
    return false;
  }
  fault_ = read_block(block);
  return fault_ == LogFault::none;
}

LogFault LogReader::read_block(LogBlock& block) {
  const auto start = rest_;
  std::uint8_t frames = 0;
  if (!take(rest_, frames)) return LogFault::truncated;
  if (frames == 0 || frames > LogBlock::max_frames) return LogFault::damaged;
  block = {.frames = frames};
  for (std::size_t seat = 0; seat < header_.player_count; ++seat) {
    for (std::size_t frame = 0; frame < frames;) {
      std::uint16_t run = 0;
      if (!take(rest_, run)) return LogFault::truncated;
      const std::size_t end = frame + (run >> run_length_shift);
      if (end == frame || end > frames) return LogFault::damaged;
      while (frame < end) block.pads[frame++][seat].bits = run & Pad::all_buttons;
    }
  }
  if (!take(rest_, block.world_hash)) return LogFault::truncated;
  const std::uint32_t expected =
      chained_checksum(checksum_, start.first(start.size() - rest_.size()));
  if (!take(rest_, checksum_)) return LogFault::truncated;
  return checksum_ == expected ? LogFault::none : LogFault::damaged;
}

}  // namespace framelock::sim
