#include "tools/verify/report/html/packing.h"

#include <google/protobuf/stubs/strutil.h>
#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

namespace framelock::report {
namespace {

using Bytes = std::vector<std::uint8_t>;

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

}  // namespace

std::string pack_text(std::string_view text) {
  return deflated_base64({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

std::string pack_tiles(const sim::Level& level) {
  return deflated_base64({level.cells, static_cast<std::size_t>(level.width) * level.height});
}

std::string pack_screen(const machines::Screen& screen) {
  Bytes bytes;
  bytes.reserve(3 * screen.pixels.size());
  for (const std::uint32_t pixel : screen.pixels) {
    for (const int shift : {0, 8, 16}) bytes.push_back(static_cast<std::uint8_t>(pixel >> shift));
  }
  return deflated_base64(bytes);
}

std::string pack_trace(const Trace& trace) {
  Bytes bytes;
  for (std::size_t seat = 0; seat < trace.players.size(); ++seat) {
    for (std::size_t column = 0; column < trace.columns.size(); ++column)
      add_column(bytes, trace, seat, column);
  }
  return deflated_base64(bytes);
}

}  // namespace framelock::report
