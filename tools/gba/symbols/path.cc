#include "tools/gba/symbols/path.h"

#include <fmt/core.h>

#include <charconv>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::symbols {
namespace {

constexpr bool is_name_byte(char c) {
  const char lower = to_lower(c);
  return (lower >= 'a' && lower <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

class PathParser {
 public:
  explicit PathParser(std::string_view text) : text_(text), rest_(text) {}

  Path parse() {
    if (text_.size() > max_path_bytes) fail(fmt::format("at most {} bytes", max_path_bytes));
    expression(0);
    if (!trim(rest_).empty()) fail("'.', '->', '[' or the end");
    return path_;
  }

 private:
  [[noreturn]] void fail(std::string_view expected) const {
    throw InputError(
        fmt::format("{} is not a path: at character {}, expected {}; write it like "
                    "game::hero.pos.x, current->mode or enemies[3].x",
                    quote(text_), text_.size() - rest_.size() + 1, expected));
  }

  void skip_blanks() {
    while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
  }

  bool take(std::string_view token) {
    skip_blanks();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string_view take_bytes(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  void add(PathStep step) {
    if (path_.steps.size() == max_path_steps) fail(fmt::format("at most {} steps", max_path_steps));
    path_.steps.push_back(std::move(step));
  }

  void expression(std::size_t depth) {
    if (depth > max_path_steps) fail(fmt::format("at most {} steps", max_path_steps));
    if (take("*")) {
      expression(depth + 1);
      add({.kind = PathStep::Kind::dereference});
      return;
    }
    if (take("(")) {
      expression(depth + 1);
      if (!take(")")) fail("')'");
    } else {
      if (take("'")) path_.file = file_name();
      path_.variable = qualified_name();
    }
    suffixes();
  }

  void suffixes() {
    for (;;) {
      if (take("[")) {
        add(elements());
        if (!take("]")) fail("']'");
        continue;
      }
      if (take("->")) {
        add({.kind = PathStep::Kind::dereference});
      } else if (!take(".")) {
        return;
      }
      add({.member = qualified_name()});
      if (path_.steps.back().member == "len") take("()");
    }
  }

  std::string file_name() {
    const std::size_t end = rest_.find('\'');
    if (end == 0 || end == std::string_view::npos) fail("a file's name and a closing quote");
    const std::string_view name = take_bytes(end);
    if (!take("'::")) fail("'::' after the file's name");
    return std::string(name);
  }

  std::string qualified_name() {
    std::string name = word();
    while (take("::")) name += "::" + word();
    return name;
  }

  // Reads a name, with its template arguments if it has any.
  std::string word() {
    skip_blanks();
    std::size_t size = 0;
    while (size < rest_.size() && is_name_byte(rest_[size])) ++size;
    if (size == 0) fail("a name");
    if (rest_.substr(size).starts_with('<')) {
      int open = 0;
      do {
        if (size == rest_.size()) fail("a '>' for each '<'");
        open += (rest_[size] == '<') - (rest_[size] == '>');
        ++size;
      } while (open > 0);
    }
    return std::string(take_bytes(size));
  }

  PathStep elements() {
    if (take("*")) return {.kind = PathStep::Kind::range};
    const std::uint32_t first = index();
    if (!take("..=") && !take("..")) return {.kind = PathStep::Kind::index, .index = first};
    const std::uint32_t last = index();
    if (last < first) fail("a range that goes upward");
    return {.kind = PathStep::Kind::range, .index = first, .last = last};
  }

  std::uint32_t index() {
    const int base = take("0x") ? 16 : 10;
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number, base);
    if (error != std::errc{}) fail("an index from 0 to 4294967295");
    rest_.remove_prefix(end - rest_.begin());
    return number;
  }

  std::string_view text_;
  std::string_view rest_;
  Path path_;
};

}  // namespace

Path parse_path(std::string_view text) { return PathParser(text).parse(); }

}  // namespace framelock::symbols
