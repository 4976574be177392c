#include "tools/gba/symbols/mentions.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <utility>

namespace framelock::symbols {
namespace {

constexpr std::string_view white_space = " \t\r\n";

bool is_in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::string_view after_space(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(white_space), text.size()));
}

std::string_view before_space(std::string_view text) {
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::string_view last_word(std::string_view text) {
  return {std::find_if_not(text.rbegin(), text.rend(), is_in_word).base(), text.end()};
}

std::size_t end_of_comment_or_literal(std::string_view source, std::size_t at) {
  const std::string_view rest = source.substr(at);
  if (rest.starts_with("//")) return source.find('\n', at);
  if (rest.starts_with("/*")) return std::min(source.find("*/", at + 2), source.size()) + 2;
  // An apostrophe may also stand among digits, or begin a lifetime in Rust.
  const bool is_character =
      rest.size() > 2 && rest[0] == '\'' && (rest[1] == '\\' || rest[2] == '\'');
  if (rest[0] != '"' && !is_character) return at;
  std::size_t end = at + 1;
  while (end < source.size() && source[end] != rest[0] && source[end] != '\n')
    end += source[end] == '\\' ? 2 : 1;
  return end + 1;
}

// Removes and counts the members and indices in `rest`. Fails if they lead to another member.
std::optional<std::size_t> take_steps(std::string_view& rest, std::span<const PathStep> steps) {
  bool is_elsewhere = false;
  std::size_t count = 0;
  for (; (rest = after_space(rest)).starts_with('.') || rest.starts_with('['); ++count) {
    if (rest[0] == '[') {
      for (int depth = 0; !rest.empty() && (depth += (rest[0] == '[') - (rest[0] == ']')) > 0;)
        rest.remove_prefix(1);
      rest.remove_prefix(rest.empty() ? 0 : 1);
      continue;
    }
    rest = after_space(rest.substr(1));
    const std::string_view member(rest.begin(), std::ranges::find_if_not(rest, is_in_word));
    rest.remove_prefix(member.size());
    is_elsewhere = is_elsewhere || (count < steps.size() && steps[count].member != member);
  }
  return is_elsewhere && !rest.starts_with('(') ? std::nullopt : std::optional(count);
}

bool starts_with_change(std::string_view rest) {
  constexpr std::array changes{
      "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="};
  return (rest.starts_with('=') && !rest.starts_with("==")) ||
         std::ranges::any_of(changes, [&](const char* change) { return rest.starts_with(change); });
}

// `before` is the line up to the name, and `after` is the text after the name's members.
Mention::Kind kind_of_use(std::string_view before, std::string_view after, bool is_whole) {
  using enum Mention::Kind;
  if (after_space(before).starts_with('#')) return unclear;
  if (starts_with_change(after) || before.ends_with("++") || before.ends_with("--"))
    return before.ends_with('*') ? unclear : write;
  if (!is_whole || after.starts_with('(')) return unclear;
  const std::string_view earlier =
      before_space(before.substr(0, before.size() - (before.empty() ? 0 : 1)));
  const bool follows_value =
      !earlier.empty() && (is_in_word(earlier.back()) || earlier.back() == ']');
  if (before.ends_with('&') && !before.ends_with("&&") && !follows_value) return unclear;
  const bool binds_reference =
      before.ends_with('=') &&
      before_space(earlier.substr(0, earlier.size() - last_word(earlier).size())).ends_with('&') &&
      follows_value;
  const bool is_argument =
      (before.ends_with('(') || before.ends_with(',') || before.ends_with("mut")) &&
      (after.starts_with(')') || after.starts_with(',') || after.starts_with(';'));
  return binds_reference || (is_argument && last_word(earlier) != "if") ? unclear : read;
}

// Recognises text such as `int ` before a name, or `int a, ` in a list.
bool declares(std::string_view before) {
  constexpr std::array<std::string_view, 6> other_words{"", "return", "else", "do", "mut", "if"};
  if (after_space(before).starts_with('#')) return false;
  if (after_space(before).starts_with("extern")) return true;
  if (!before.ends_with(',')) return std::ranges::count(other_words, last_word(before)) == 0;
  const std::string_view statement = before.substr(before.find_last_of(";{") + 1);
  const std::string_view first = before_space(statement.substr(0, statement.find_first_of("=,[")));
  const std::string_view type =
      before_space(first.substr(0, first.size() - last_word(first).size()));
  return statement.find('(') == statement.npos &&
         std::ranges::count(other_words, last_word(type)) == 0;
}

}  // namespace

std::string without_comments(std::string source) {
  for (std::size_t at = 0; at < source.size();) {
    const std::size_t end = std::min(end_of_comment_or_literal(source, at), source.size());
    std::replace_if(
        &source[at], source.data() + end, [](char c) { return c != '\n'; }, ' ');
    at = std::max(end, at + 1);
  }
  return source;
}

std::vector<Mention> find_mentions(std::string_view code, std::string_view name,
                                   std::span<const PathStep> steps, int declared_line) {
  std::vector<Mention> mentions;
  int line = 1;
  for (std::size_t counted = 0, at = code.find(name); at != code.npos;
       at = code.find(name, at + 1)) {
    std::string_view after = code.substr(at + name.size());
    if ((at > 0 && is_in_word(code[at - 1])) || (!after.empty() && is_in_word(after[0]))) continue;
    line += static_cast<int>(
        std::count(code.begin() + std::exchange(counted, at), code.begin() + at, '\n'));
    const std::size_t start = code.rfind('\n', at) + 1;
    const std::string_view before = before_space(code.substr(start, at - start));
    if (before.ends_with('.') || before.ends_with("->")) continue;
    if ((line == declared_line && std::exchange(declared_line, 0) != 0) || declares(before))
      continue;
    if (const auto count = take_steps(after, steps)) {
      mentions.push_back({kind_of_use(before, after, *count >= steps.size()), line,
                          static_cast<int>(at - start + 1)});
    }
  }
  return mentions;
}

}  // namespace framelock::symbols
