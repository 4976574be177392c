#include "net/protocol/match.h"

#include <fmt/core.h>

#include <utility>

#include "net/protocol/framing.h"
#include "net/protocol/match.pb.h"

namespace framelock::protocol {
namespace {

constexpr std::string_view magic = "framelock match";

// Records are small, so that a damaged length is seldom taken for a file that was cut short.
constexpr std::size_t max_record_frames = 60;
constexpr std::size_t max_record_bytes = 1024;

// An End record: its length, its field's tag, and the length of its empty body.
constexpr std::string_view end_record{"\x02\x22\x00", 3};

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
  const stored::Header& header = record.header();
  if (header.version() > match_version) {
    throw MatchError(fmt::format("the match is of version {}, and this framelock reads up to {}",
                                 header.version(), match_version));
  }
  if (header.player_count() < 1 || header.player_count() > sim::max_players) {
    throw MatchError("the match's header is damaged");
  }
  return {.pack = header.pack(),
          .player_count = static_cast<int>(header.player_count()),
          .state_version = header.state_version()};
}

bool add_frames(const stored::Frames& frames, Match& match) {
  if (frames.after() != match.frames.size() ||
      frames.pads_size() != frames.hashes_size() * match.player_count ||
      match.frames.size() + frames.hashes().size() > max_match_frames) {
    return false;
  }
  auto pad = frames.pads().begin();
  for (const std::uint32_t hash : frames.hashes()) {
    Match::Frame frame{.hash = hash};
    for (int seat = 0; seat < match.player_count; ++seat, ++pad) {
      if (*pad > sim::Pad::all_buttons) return false;
      frame.pads[seat] = {static_cast<std::uint16_t>(*pad)};
    }
    match.frames.push_back(frame);
  }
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
    case stored::Record::kEnd: match.ended = true; return true;
    default: return false;
  }
}

}  // namespace

MatchWriter::MatchWriter(std::string_view pack, std::size_t player_count,
                         std::uint32_t state_version)
    : player_count_(player_count) {
  stored::Record record;
  stored::Header& header = *record.mutable_header();
  header.set_magic(std::string(magic));
  header.set_version(match_version);
  header.set_state_version(state_version);
  header.set_player_count(static_cast<std::uint32_t>(player_count));
  header.set_pack(std::string(pack));
  bytes_ = framed(record);
}

void MatchWriter::add(const sim::Pads& pads, std::uint32_t hash) {
  for (std::size_t seat = 0; seat < player_count_; ++seat) pads_.push_back(pads[seat].bits);
  hashes_.push_back(hash);
  if (hashes_.size() == max_record_frames) close_frames();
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
  written_frames_ += static_cast<std::uint32_t>(hashes_.size());
  pads_.clear();
  hashes_.clear();
}

Match read_match(std::string_view bytes) {
  Match match = read_header(bytes);
  stored::Record record;
  while (!bytes.empty()) {
    const Unframed found = unframe(bytes, max_record_bytes, record);
    // A file that was closed properly cannot also have been cut short.
    if (found == Unframed::incomplete && !match.ended && !bytes.ends_with(end_record)) break;
    if (found != Unframed::message || !add_record(record, match)) {
      throw MatchError(fmt::format("the match is damaged after frame {}", match.frames.size()));
    }
  }
  return match;
}

}  // namespace framelock::protocol
