#include "tools/verify/report/html/entry.h"

#include <google/protobuf/stubs/strutil.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

#include "tools/base/file.h"
#include "tools/verify/report/explain.h"

namespace framelock::report {
using verify::Verdict;
using Json = nlohmann::json;
namespace {

using Bytes = std::vector<std::uint8_t>;

// Returns short ASCII text that page/data.js reads back.
std::string deflated_base64(std::span<const std::uint8_t> bytes) {
  uLongf size = compressBound(bytes.size());
  Bytes deflated(size);
  if (compress(deflated.data(), &size, bytes.data(), bytes.size()) != Z_OK) throw std::bad_alloc();
  std::string text;
  google::protobuf::Base64Escape(deflated.data(), static_cast<int>(size), &text,
                                 /*do_padding=*/true);
  return text;
}

void add_varint(Bytes& bytes, std::int64_t value) {
  auto rest = static_cast<std::uint64_t>(value < 0 ? -2 * value - 1 : 2 * value);
  for (; rest >= 128; rest >>= 7) bytes.push_back(static_cast<std::uint8_t>(rest | 128));
  bytes.push_back(static_cast<std::uint8_t>(rest));
}

void add_column(Bytes& bytes, const Trace& trace, std::size_t seat, std::size_t column) {
  const auto speed = column == trace.find("x")   ? trace.find("vx")
                     : column == trace.find("y") ? trace.find("vy")
                                                 : std::nullopt;
  std::int64_t previous = 0;
  for (std::size_t frame = 0; frame < trace.frames(seat); ++frame) {
    const auto row = std::span(trace.players[seat]).subspan(frame * trace.columns.size());
    add_varint(bytes, row[column] - previous - (speed ? row[*speed] : 0));
    previous = row[column];
  }
}

// Stores each pixel as three bytes: red, green and blue.
std::string pack_screen(const machines::Screen& screen) {
  Bytes bytes;
  bytes.reserve(3 * screen.pixels.size());
  for (const std::uint32_t pixel : screen.pixels) {
    for (const int shift : {0, 8, 16}) bytes.push_back(static_cast<std::uint8_t>(pixel >> shift));
  }
  return deflated_base64(bytes);
}

// Stores each player's columns in turn, frame by frame, as zigzag varints. Each is the difference
// from the entry before. For x and y the speed is subtracted too, which leaves almost nothing.
std::string pack_trace(const Trace& trace) {
  Bytes bytes;
  for (std::size_t seat = 0; seat < trace.players.size(); ++seat) {
    for (std::size_t column = 0; column < trace.columns.size(); ++column)
      add_column(bytes, trace, seat, column);
  }
  return deflated_base64(bytes);
}

Json json_of(const Trace& trace) {
  const std::string words = Json(trace.words).dump(-1, ' ', false, Json::error_handler_t::replace);
  Json json{{"columns", Json::array()},
            {"players", Json::array()},
            {"words", deflated_base64(Bytes(words.begin(), words.end()))},
            {"packed", pack_trace(trace)}};
  for (const auto& [name, steps] : trace.columns)
    json["columns"].push_back({{"name", name}, {"steps", steps}});
  const verify::Places places = verify::places_of(trace.outcomes);
  for (std::size_t seat = 0; seat < trace.players.size(); ++seat) {
    json["players"].push_back({{"frames", trace.frames(seat)},
                               {"place", places[seat]},
                               {"wonFrame", trace.outcomes[seat].won_frame},
                               {"deathFrame", trace.outcomes[seat].first_death_frame}});
  }
  return json;
}

Json json_of(const Still& still) {
  Json json{{"frame", still.frame}, {"screens", Json::array()}};
  for (const machines::Screen& screen : still.screens) {
    json["screens"].push_back(
        {{"width", screen.width}, {"height", screen.height}, {"packed", pack_screen(screen)}});
  }
  return json;
}

Json divergence_of(const Verdict& verdict) {
  if (verdict.differs()) {
    const verify::Divergence& divergence = *verdict.comparison->divergence;
    Json json{
        {"frame", divergence.frame}, {"player", divergence.player}, {"columns", Json::array()}};
    for (const auto& mismatch : divergence.mismatches) json["columns"].push_back(mismatch.column);
    return json;
  }
  const auto& mismatch = verdict.playthrough.hash_mismatch;
  if (!mismatch || !verdict.is_checked_by_hashes()) return {};
  return {{"frame", mismatch->frame}, {"player", 1}, {"columns", Json::array()}};
}

Json failure_frames(const verify::Playthrough& playthrough) {
  Json frames = Json::array();
  for (const auto& failure : playthrough.failed_expects) frames.push_back(failure.frame);
  // The frame of a fault has no row.
  if (playthrough.fault) frames.push_back(playthrough.frames);
  return frames;
}

Json json_of(const Recording& recording, const Verdict& verdict) {
  const machines::Traits& traits = recording.game->traits();
  Json json{{"firstFrame", recording.first_frame},
            {"bodyWidth", traits.body_width},
            {"bodyHeight", traits.body_height},
            {"golden", json_of(recording.golden)},
            {"now", json_of(recording.now)},
            {"stills", Json::array()},
            {"divergence", divergence_of(verdict)},
            {"failureFrames", failure_frames(verdict.playthrough)}};
  for (const Still& still : recording.stills) json["stills"].push_back(json_of(still));
  return json;
}

}  // namespace

PageEntry page_entry(const Verdict& verdict, const Recording& recording,
                     const PageContext& context) {
  const bool is_drawn = !verdict.error && verdict.playthrough.frames > 0 && recording.game;
  PageEntry entry{.badge = badge_of(verdict, context), .drift = is_drawn ? recording.drift : 0};
  entry.summary = {{"name", printable_path(verdict.path)},
                   {"shellWord", shell_word(verdict.path)},
                   {"story", story_of(verdict, context)},
                   {"frames", 0},
                   {"drift", std::round(entry.drift * 1e4) / 1e4}};
  if (!is_drawn) return entry;

  entry.summary["frames"] = std::max<std::int64_t>(
      verdict.playthrough.frames, verdict.differs() ? verdict.comparison->old_frames : 0);
  if (verdict.differs())
    entry.retune = Retune::between(recording.golden_source, *recording.game, recording.key_file);
  if (const auto& level = recording.game->traits().level) {
    const auto tiles = static_cast<std::size_t>(level->width) * level->height;  // a byte each
    entry.level = {{"width", level->width},
                   {"height", level->height},
                   {"packed", deflated_base64({level->cells, tiles})},
                   {"props", Json::array()}};
    for (const machines::Prop& prop : recording.props) {
      entry.level["props"].push_back({prop.kind, prop.left, prop.top, prop.width, prop.height,
                                      prop.x, prop.y, prop.fate, prop.fate_bit});
    }
  }
  entry.recording = json_of(recording, verdict);
  return entry;
}

}  // namespace framelock::report
