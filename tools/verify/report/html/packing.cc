#include "tools/verify/report/html/packing.h"

#include <google/protobuf/stubs/strutil.h>
#include <zlib.h>

#include <algorithm>
#include <new>
#include <nlohmann/json.hpp>
#include <unordered_map>
#include <vector>

namespace framelock::report {
using Json = nlohmann::json;
using machines::Bytes;
namespace {

// Holds one column as its changes. Like goes with like, which deflates better.
struct PackedColumn {
  Bytes gaps;  // the rows since the change before
  Bytes cells;

  bool operator==(const PackedColumn&) const = default;
};

// Returns the column of each column's speed, which only x and y may have.
std::vector<std::optional<std::size_t>> speeds_in(const Trace& trace) {
  std::vector<std::optional<std::size_t>> speeds(trace.columns.size());
  for (const std::string axis : {"x", "y"}) {
    const auto place = trace.find(axis);
    const auto speed = trace.find("v" + axis);
    if (place && speed && trace.columns[*place].steps == trace.columns[*speed].steps)
      speeds[*place] = speed;
  }
  return speeds;
}

// A position is stored as its difference from where its speed leads, which is almost nothing.
std::vector<PackedColumn> pack_columns(const Trace& trace, std::size_t seat) {
  const std::size_t width = trace.columns.size();
  const auto speeds = speeds_in(trace);
  std::vector<PackedColumn> columns(width);
  std::vector<std::int64_t> changed_rows(width);
  Row before(width);
  RowQueue rows = trace.players[seat];
  for (std::int64_t row = 0; rows.size() > 0; ++row) {
    const auto add_change = [&](std::size_t column) {
      const Row& now = rows.popped();
      const std::int64_t speed = speeds[column] ? base_of(now[*speeds[column]]) : 0;
      put_varint(row - std::exchange(changed_rows[column], row), columns[column].gaps);
      put_cell(now[column], base_of(before[column]) + speed, columns[column].cells);
      before[column] = now[column];
    };
    const auto changed = rows.pop();
    if (row > 0) std::ranges::for_each(changed, add_change);
    for (std::size_t column = 0; row == 0 && column < width; ++column) add_change(column);
  }
  return columns;
}

// Empties each column of the golden that is the same as today's.
void drop_same_columns(const Trace& golden, std::span<PackedColumn> before, const Trace& now,
                       std::span<const PackedColumn> today) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < today.size(); ++i) places[now.columns[i].name] = i;
  const auto old_speeds = speeds_in(golden);
  const auto new_speeds = speeds_in(now);
  for (std::size_t i = 0; i < before.size(); ++i) {
    const auto place = places.find(golden.columns[i].name);
    // The same bytes mean other positions at another speed.
    if (place == places.end() || old_speeds[i] || new_speeds[place->second]) continue;
    if (before[i] == today[place->second]) before[i] = {};
  }
}

// Stores each part of each column after its length in bytes.
std::string pack_player(std::span<const PackedColumn> columns) {
  Bytes bytes;
  for (const PackedColumn& column : columns) {
    for (const Bytes* part : {&column.gaps, &column.cells}) {
      put_varint(part->size(), bytes);
      bytes.insert(bytes.end(), part->begin(), part->end());
    }
  }
  return deflated_base64(bytes);
}

Json player_of(const Trace& trace, std::size_t seat, std::span<const PackedColumn> columns) {
  return {{"frames", trace.frames(seat)},
          {"place", verify::places_of(trace.outcomes)[seat]},
          {"wonFrame", trace.outcomes[seat].won_frame},
          {"deathFrame", trace.outcomes[seat].first_death_frame},
          {"packed", pack_player(columns)}};
}

Json headings_of(const Trace& trace) {
  Json headings = Json::array();
  for (const auto& [name, steps, scale] : trace.columns) headings.push_back({name, steps, scale});
  return headings;
}

}  // namespace

std::string deflated_base64(std::span<const std::uint8_t> bytes) {
  uLongf size = compressBound(bytes.size());
  Bytes deflated(size);
  if (compress(deflated.data(), &size, bytes.data(), bytes.size()) != Z_OK) throw std::bad_alloc();
  std::string text;
  google::protobuf::Base64Escape(deflated.data(), static_cast<int>(size), &text,
                                 /*do_padding=*/true);
  return text;
}

Json pack_traces(const Trace& golden, const Trace& now) {
  const std::string headings =
      Json{{"golden", headings_of(golden)}, {"now", headings_of(now)}}.dump(
          -1, ' ', false, Json::error_handler_t::replace);
  Json json{{"headings", deflated_base64(Bytes(headings.begin(), headings.end()))},
            {"golden", Json::array()},
            {"now", Json::array()}};
  for (std::size_t seat = 0; seat < std::max(golden.players.size(), now.players.size()); ++seat) {
    std::vector<PackedColumn> today;
    if (seat < now.players.size()) {
      today = pack_columns(now, seat);
      json["now"].push_back(player_of(now, seat, today));
    }
    if (seat >= golden.players.size()) continue;
    std::vector<PackedColumn> before = pack_columns(golden, seat);
    drop_same_columns(golden, before, now, today);
    json["golden"].push_back(player_of(golden, seat, before));
  }
  return json;
}

// The screens stand side by side, so that deflate finds each line in the screen before. Each pixel
// is three bytes: red, green and blue.
Json pack_strip(std::span<const machines::Screen* const> screens) {
  const auto width = static_cast<std::size_t>(screens.front()->width);
  const auto height = static_cast<std::size_t>(screens.front()->height);
  Bytes bytes;
  bytes.reserve(3 * width * height * screens.size());
  for (std::size_t line = 0; line < height; ++line) {
    for (const machines::Screen* screen : screens) {
      for (const std::uint32_t pixel : std::span(screen->pixels).subspan(line * width, width)) {
        for (const int shift : {0, 8, 16})
          bytes.push_back(static_cast<std::uint8_t>(pixel >> shift));
      }
    }
  }
  return {{"width", width}, {"height", height}, {"packed", deflated_base64(bytes)}};
}

Json pack_stills(std::span<const Still> stills) {
  // Deflate looks back 32 kB, which is a little more than one line of so many screens.
  constexpr std::size_t screens_in_strip = 40;
  Json json{{"frames", Json::array()}, {"strips", Json::array()}};
  std::vector<const machines::Screen*> screens;
  for (const Still& still : stills) {
    json["frames"].push_back(still.frame);
    for (const machines::Screen& screen : still.screens) screens.push_back(&screen);
  }
  for (std::span rest(screens); !rest.empty();) {
    const std::size_t count = std::min(rest.size(), screens_in_strip);
    json["strips"].push_back(pack_strip(rest.first(count)));
    rest = rest.subspan(count);
  }
  return json;
}

}  // namespace framelock::report
