#include "tools/report/html/packing.h"

#include <google/protobuf/stubs/strutil.h>
#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

namespace framelock::report {
using formats::column_named;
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

// A golden may have been edited to hold anything. JavaScript is exact only to 2^53.
std::int64_t cell(const formats::Row& row, std::size_t column) {
  constexpr std::int64_t largest = std::int64_t{1} << 48;
  return std::clamp(row[column], -largest, largest);
}

void add_column(Bytes& bytes, std::span<const formats::Row> rows, std::size_t column,
                formats::ColumnSet present) {
  const std::size_t speed = column == column_named("x") ? column_named("vx") : column_named("vy");
  const bool has_speed =
      (column == column_named("x") || column == column_named("y")) && present[speed];
  std::int64_t previous = 0;
  for (const formats::Row& row : rows) {
    add_varint(bytes, cell(row, column) - previous - (has_speed ? cell(row, speed) : 0));
    previous = cell(row, column);
  }
}

}  // namespace

std::string pack_tiles(const sim::Level& level) {
  return deflated_base64({level.cells, static_cast<std::size_t>(level.width) * level.height});
}

std::string pack_trace(const workbench::Trace& trace) {
  Bytes bytes;
  for (const auto& rows : trace.players) {
    for (std::size_t column = formats::first_field_column; column < trace.columns.size();
         ++column) {
      if (trace.columns[column]) add_column(bytes, rows, column, trace.columns);
    }
  }
  return deflated_base64(bytes);
}

}  // namespace framelock::report
