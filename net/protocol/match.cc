#include "net/protocol/match.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "net/protocol/framing.h"
#include "net/protocol/match.pb.h"

namespace framelock::protocol {
namespace {

constexpr std::string_view magic = "framelock match";

// Records are small, so that a damaged length is seldom taken for a file that was cut short.
constexpr std::uint32_t max_pack_record_frames = 60;
constexpr std::uint32_t max_rom_record_frames = 40;
constexpr std::size_t max_record_bytes = 1024;
constexpr std::size_t max_header_bytes = 2 << 20;

// An End record is its length, its field's tag, and the length of its empty body.
constexpr std::string_view end_record{"\x02\x22\x00", 3};

stored::Record header_record(std::uint32_t format, std::size_t player_count) {
  stored::Record record;
  stored::Header& header = *record.mutable_header();
  header.set_magic(std::string(magic));
  header.set_version(format);
  header.set_player_count(static_cast<std::uint32_t>(player_count));
  return record;
}

Match match_of(const stored::Header& header) {
  if (header.version() > rom_match_version) {
    throw MatchError(fmt::format("the match is of version {}, and this framelock reads up to {}",
                                 header.version(), rom_match_version));
  }
  const auto fits = [](const std::string& save) { return save.size() <= max_save_bytes; };
  if (header.magic() != magic || header.player_count() < 1 ||
      header.player_count() > sim::max_players ||
      header.has_rom() != (header.version() == rom_match_version) ||
      std::cmp_not_equal(header.saves_size(), header.has_rom() ? header.player_count() : 0) ||
      !std::ranges::all_of(header.saves(), fits)) {
    throw MatchError("the match's header is damaged");
  }
  Match match{.pack = header.pack(),
              .player_count = static_cast<int>(header.player_count()),
              .state_version = header.state_version(),
              .saves = {header.saves().begin(), header.saves().end()}};
  if (header.has_rom()) match.rom = RomIdentity::read(header.rom());
  return match;
}

Match read_header(std::string_view& bytes) {
  // The magic follows two lengths and two tags.
  if (bytes.substr(0, magic.size() + 12).find(magic) == std::string_view::npos) {
    throw MatchError("it is not a match");
  }
  stored::Record record;
  if (unframe(bytes, bytes.size(), record) != Unframed::message ||
      record.header().magic() != magic) {
    throw MatchError("the match's header is damaged or cut short");
  }
  return match_of(record.header());
}

bool add_frames(const stored::Frames& frames, Match& match) {
  const int count = frames.pads_size() / match.player_count;
  const int hashes_per_frame = match.rom ? match.player_count : 1;
  if (frames.after() != match.frames.size() || frames.pads_size() != count * match.player_count ||
      frames.hashes_size() != count * hashes_per_frame ||
      match.frames.size() + count > max_match_frames) {
    return false;
  }
  auto pad = frames.pads().begin();
  for (auto hash = frames.hashes().begin(); hash != frames.hashes().end();
       hash += hashes_per_frame) {
    Match::Frame frame;
    std::copy_n(hash, hashes_per_frame, match.rom ? frame.console_hashes.data() : &frame.hash);
    for (int seat = 0; seat < match.player_count; ++seat, ++pad) {
      if (*pad > sim::Pad::all_buttons) return false;
      frame.pads[seat] = {static_cast<std::uint16_t>(*pad)};
    }
    match.frames.push_back(frame);
  }
  return true;
}

bool add_quarrel(const stored::Quarrel& quarrel, Match& match) {
  const auto is_seat = [&](std::uint32_t seat) { return std::cmp_less(seat, match.player_count); };
  if (!match.rom || quarrel.frame() != match.frames.size() || !is_seat(quarrel.console()) ||
      quarrel.seats_size() != 2 || quarrel.hashes_size() != 2 ||
      !std::ranges::all_of(quarrel.seats(), is_seat)) {
    return false;
  }
  match.quarrel = {
      quarrel.frame(),
      quarrel.console(),
      {{{quarrel.seats(0), quarrel.hashes(0)}, {quarrel.seats(1), quarrel.hashes(1)}}}};
  return true;
}

bool add_record(const stored::Record& record, Match& match) {
  if (match.ended) return false;
  switch (record.body_case()) {
    case stored::Record::kFrames: return add_frames(record.frames(), match);
    case stored::Record::kDrop:
      if (std::cmp_greater_equal(record.drop().seat(), match.player_count)) return false;
      match.drop_frames[record.drop().seat()] = record.drop().frame();
      return true;
    case stored::Record::kQuarrel: return add_quarrel(record.quarrel(), match);
    case stored::Record::kEnd: match.ended = true; return true;
    default: return false;
  }
}

MatchError damage_in(const Match& match) {
  return MatchError{fmt::format("the match is damaged after frame {}", match.frames.size())};
}

// Leaves an incomplete last record in `bytes`.
void read_records(std::string_view& bytes, Match& match) {
  stored::Record record;
  while (!bytes.empty()) {
    const Unframed found = unframe(bytes, max_record_bytes, record);
    if (found == Unframed::incomplete && !match.ended) return;
    if (found != Unframed::message || !add_record(record, match)) throw damage_in(match);
  }
}

}  // namespace

std::string Quarrel::text() const {
  const auto [first, second] = std::minmax(sides[0].seat, sides[1].seat);
  return fmt::format(
      "desync at frame {} on console {}: the emulators of players {} and {} disagree", frame,
      console + 1, first + 1, second + 1);
}

MatchWriter::MatchWriter(std::string_view pack, std::size_t player_count,
                         std::uint32_t state_version)
    : player_count_(player_count), record_frames_(max_pack_record_frames) {
  stored::Record record = header_record(pack_match_version, player_count_);
  record.mutable_header()->set_state_version(state_version);
  record.mutable_header()->set_pack(std::string(pack));
  bytes_ = framed(record);
}

MatchWriter::MatchWriter(const RomIdentity& rom, std::span<const std::string> saves)
    : player_count_(saves.size()), record_frames_(max_rom_record_frames) {
  stored::Record record = header_record(rom_match_version, player_count_);
  rom.write(*record.mutable_header()->mutable_rom());
  for (const std::string& save : saves) record.mutable_header()->add_saves(save);
  bytes_ = framed(record);
}

void MatchWriter::add(const sim::Pads& pads, std::span<const std::uint32_t> hashes) {
  for (std::size_t seat = 0; seat < player_count_; ++seat) pads_.push_back(pads[seat].bits);
  hashes_.insert(hashes_.end(), hashes.begin(), hashes.end());
  if (++frames_ - written_frames_ == record_frames_) close_frames();
}

void MatchWriter::add_quarrel(const Quarrel& quarrel) {
  close_frames();
  stored::Record record;
  record.mutable_quarrel()->set_frame(quarrel.frame);
  record.mutable_quarrel()->set_console(static_cast<std::uint32_t>(quarrel.console));
  for (const Quarrel::Side& side : quarrel.sides) {
    record.mutable_quarrel()->add_seats(static_cast<std::uint32_t>(side.seat));
    record.mutable_quarrel()->add_hashes(side.hash);
  }
  bytes_ += framed(record);
}

void MatchWriter::add_drop(std::size_t seat, std::uint32_t frame) {
  close_frames();
  stored::Record record;
  record.mutable_drop()->set_seat(static_cast<std::uint32_t>(seat));
  record.mutable_drop()->set_frame(frame);
  bytes_ += framed(record);
}

void MatchWriter::add_end() {
  close_frames();
  bytes_ += end_record;
}

std::string MatchWriter::take() {
  close_frames();
  return std::exchange(bytes_, {});
}

void MatchWriter::close_frames() {
  if (hashes_.empty()) return;
  stored::Record record;
  stored::Frames& frames = *record.mutable_frames();
  frames.set_after(written_frames_);
  frames.mutable_pads()->Add(pads_.begin(), pads_.end());
  frames.mutable_hashes()->Add(hashes_.begin(), hashes_.end());
  bytes_ += framed(record);
  written_frames_ = frames_;
  pads_.clear();
  hashes_.clear();
}

Match read_match(std::string_view bytes) {
  Match match = read_header(bytes);
  read_records(bytes, match);
  // A file that was closed properly cannot also have been cut short.
  if (bytes.ends_with(end_record)) throw damage_in(match);
  return match;
}

void MatchReader::add(std::string_view bytes) {
  unread_ += bytes;
  std::string_view rest = unread_;
  if (!match_) {
    stored::Record record;
    const Unframed found = unframe(rest, max_header_bytes, record);
    if (found == Unframed::incomplete) return;
    if (found != Unframed::message) throw MatchError("the match's header is damaged");
    match_ = match_of(record.header());
  }
  read_records(rest, *match_);
  unread_ = std::string(rest);
}

}  // namespace framelock::protocol
