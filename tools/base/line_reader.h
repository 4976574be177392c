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

// The lines of a UTF-8 text, in constant memory, without their endings or a byte order mark.
class LineReader {
 public:
  static constexpr std::size_t max_line_bytes = 65'536;

  // `name` is for messages.
  LineReader(std::istream& stream, std::filesystem::path name);

  // Valid until the next call.
  std::optional<std::string_view> next();

  // Passes over the next line if it is `line`, which is much faster than reading it. Now and then
  // it misses one that is.
  bool skip(std::string_view line) {
    if (unread_.size() < line.size() + 2 || !unread_.starts_with(line)) return false;
    const std::size_t end = line.size() + (unread_[line.size()] == '\r' ? 1 : 0);
    if (unread_[end] != '\n') return false;
    unread_.remove_prefix(end + 1);
    ++number_;
    return true;
  }

  // That of the last line read, from 1.
  std::size_t number() const { return number_; }
  const std::filesystem::path& name() const { return name_; }

  [[noreturn]] void fail(std::string_view what) const;

  // Runs `action`, and pins its errors on the last line read.
  template <class Action>
  decltype(auto) here(Action&& action) const {
    return at_line(name_, std::max<std::size_t>(number_, 1), std::forward<Action>(action));
  }

 private:
  bool refill();

  std::istream& stream_;
  std::filesystem::path name_;
  std::unique_ptr<char[]> buffer_;
  std::string_view unread_;  // of the buffer
  std::size_t number_ = 0;
};

}  // namespace framelock
