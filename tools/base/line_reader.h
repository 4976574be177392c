#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <istream>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "tools/base/error.h"

namespace framelock {

// Reads the lines of a UTF-8 text in constant memory, without their endings or a byte order mark.
class LineReader {
 public:
  // `name` appears in error messages.
  LineReader(std::istream& stream, std::filesystem::path name, std::size_t max_line_bytes = 65'536);

  // Returns the next line, which is valid until the next call.
  std::optional<std::string_view> next();

  // Skips the next line if it equals `line`, which is much faster than reading it. It returns false
  // for an equal line at the end of the buffer.
  bool skip(std::string_view line) {
    if (unread_.size() < line.size() + 2 || !unread_.starts_with(line)) return false;
    const std::size_t end = line.size() + (unread_[line.size()] == '\r' ? 1 : 0);
    if (unread_[end] != '\n') return false;
    unread_.remove_prefix(end + 1);
    ++number_;
    return true;
  }

  // Returns the number of the last line read, counting from 1.
  std::size_t number() const { return number_; }
  const std::filesystem::path& name() const { return name_; }

  [[noreturn]] void fail(std::string_view what) const;

  // Runs `action`, and reports its errors at the last line read.
  template <class Action>
  decltype(auto) here(Action&& action) const {
    return at_line(name_, std::max<std::size_t>(number_, 1), std::forward<Action>(action));
  }

 private:
  // The buffer holds the longest line, a byte order mark and a line ending.
  std::size_t buffer_bytes() const { return max_line_bytes_ + 16; }
  bool refill();

  std::istream& stream_;
  std::filesystem::path name_;
  std::size_t max_line_bytes_;
  std::unique_ptr<char[]> buffer_;
  std::string_view unread_;  // of the buffer
  std::size_t number_ = 0;
};

}  // namespace framelock
