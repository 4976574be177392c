#include "tools/base/line_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace framelock {

LineReader::LineReader(std::istream& stream, std::filesystem::path name, std::size_t max_line_bytes)
    : stream_(stream),
      name_(std::move(name)),
      max_line_bytes_(max_line_bytes),
      buffer_(new char[buffer_bytes()]),
      unread_(buffer_.get(), 0) {}

bool LineReader::refill() {
  const std::size_t kept = unread_.size();
  std::memmove(buffer_.get(), unread_.data(), kept);
  try {
    const auto room = static_cast<std::streamsize>(buffer_bytes() - kept);
    const std::streamsize more = room > 0 ? stream_.rdbuf()->sgetn(&buffer_[kept], room) : 0;
    unread_ = {buffer_.get(), kept + static_cast<std::size_t>(more)};
    return more > 0;
  } catch (const std::ios_base::failure&) {
    fail("cannot be read");
  }
}

std::optional<std::string_view> LineReader::next() {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

  std::size_t end = unread_.find('\n');
  for (std::size_t seen = unread_.size(); end == std::string_view::npos && refill();
       seen = unread_.size()) {
    end = unread_.find('\n', seen);
  }
  if (unread_.empty()) return std::nullopt;
  std::string_view line = unread_.substr(0, end);
  unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
  const bool fills_buffer = line.size() == buffer_bytes();
  if (++number_ == 1 && line.starts_with(byte_order_mark)) {
    line.remove_prefix(byte_order_mark.size());
  }
  while (line.ends_with('\r')) line.remove_suffix(1);

  if (line.find('\0') != std::string_view::npos) {
    fail("this is UTF-16 or not text at all; save it as UTF-8");
  }
  if (line.find('\r') != std::string_view::npos) {
    fail("lines end in CR alone; save the file with LF or CRLF line endings");
  }
  if (fills_buffer || line.size() > max_line_bytes_) {
    fail(fmt::format("the line is longer than {} bytes", max_line_bytes_));
  }
  return line;
}

void LineReader::fail(std::string_view what) const {
  throw InputError(name_, std::max<std::size_t>(number_, 1), what);
}

}  // namespace framelock
