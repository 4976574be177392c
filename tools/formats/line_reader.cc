#include "tools/formats/line_reader.h"

#include <fmt/core.h>

#include <algorithm>

namespace framelock::formats {

LineReader::LineReader(std::istream& stream, std::filesystem::path name)
    : stream_(stream),
      name_(std::move(name)),
      buffer_(std::make_unique_for_overwrite<char[]>(max_line_bytes + 1)) {}

std::optional<std::string_view> LineReader::next() {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

  stream_.getline(buffer_.get(), max_line_bytes + 1);
  if (stream_.bad()) fail("cannot be read");
  if (stream_.gcount() == 0) return std::nullopt;
  ++number_;
  const bool took_newline = stream_.good();
  std::string_view line{buffer_.get(), static_cast<std::size_t>(stream_.gcount() - took_newline)};
  if (number_ == 1 && line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  while (line.ends_with('\r')) line.remove_suffix(1);

  if (line.find('\0') != std::string_view::npos) {
    fail("this is UTF-16 or not text at all; save it as UTF-8");
  }
  if (line.find('\r') != std::string_view::npos) {
    fail("lines end in CR alone; save the file with LF or CRLF line endings");
  }
  if (stream_.fail()) fail(fmt::format("the line is longer than {} bytes", max_line_bytes));
  return line;
}

void LineReader::fail(std::string_view what) const {
  throw InputError(name_, std::max<std::size_t>(number_, 1), what);
}

}  // namespace framelock::formats
