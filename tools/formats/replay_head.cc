#include "tools/formats/replay_head.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::formats {
namespace {

// A path may hold a `#`, so its comment needs a blank before it, or the path needs quotes.
std::string parse_path(std::string_view text) {
  if (text.starts_with('"')) {
    const std::size_t close = text.find('"', 1);
    if (close == std::string_view::npos || !without_comment(text.substr(close + 1)).empty()) {
      throw InputError("a path in quotes must end with its closing quote");
    }
    text = text.substr(1, close - 1);
  } else {
    text = trim(
        text.substr(0, text.starts_with('#') ? 0 : std::min(text.find(" #"), text.find("\t#"))));
  }
  if (text.empty()) throw InputError("the name of a file is missing");
  return std::string(text);
}

}  // namespace

std::string_view without_comment(std::string_view text) {
  // This is the usual case, and find_first_of is slow.
  if (text.find('#') == std::string_view::npos) return trim(text);
  std::size_t end = text.find_first_of("#\"");
  while (end != std::string_view::npos && text[end] == '"') {
    const std::size_t close = text.find('"', end + 1);
    end = text.find_first_of("#\"", (close == std::string_view::npos ? end : close) + 1);
  }
  return trim(text.substr(0, end));
}

void require_once(std::string_view keyword, std::size_t& first_line, std::size_t line) {
  if (first_line != 0)
    throw InputError(fmt::format("'{}' is already on line {}", keyword, first_line));
  first_line = line;
}

void fail_on_keyword(std::string_view word, std::span<const std::string_view> own) {
  std::vector<std::string_view> all(HeadParser::keywords.begin(), HeadParser::keywords.end());
  all.insert(all.end(), own.begin(), own.end());
  throw InputError(fmt::format("unknown keyword {}; {}", quote(word), suggest(word, all)));
}

bool HeadParser::take(std::string_view word, std::string_view rest, std::size_t line) {
  const auto index = find_name(keywords, word);
  if (!index) return false;
  const std::string_view keyword = keywords[*index];
  if (keyword != "key") require_once(keyword, line_of_[*index], line);
  const std::string_view text = without_comment(rest);
  if (keyword == "version") check_version(format_, text, newest_version_);
  if (keyword == "game") head.game = {parse_path(rest), line};
  if (keyword == "level") head.level = {parse_path(rest), line};
  if (keyword == "tuning") head.tuning = {parse_path(rest), line};
  if (keyword == "start") parse_starts(text, line);
  if (keyword == "players") parse_players(text);
  if (keyword == "key") parse_key(text, line);
  if (keyword == "save") parse_saves(rest, line);
  if (keyword == "setup")
    head.setup = {equal_ignoring_case(text, "none") ? "" : parse_path(rest), line};
  return true;
}

void HeadParser::parse_starts(std::string_view text, std::size_t line) {
  for (std::size_t seat = 0; std::string_view place : split(text, '|')) {
    const auto x = parse_number(take_word(place));
    const auto y = parse_number(place);
    if (!x || !y || seat == sim::max_players) {
      throw InputError("a start is X Y in pixels, such as: start 24 128, or start 24 128 | 40 128");
    }
    head.starts[seat++] = Start::checked(*x, *y, line);
  }
}

void HeadParser::parse_saves(std::string_view text, std::size_t line) {
  for (bool is_last = false; !is_last;) {
    text = trim(text);
    const std::size_t path_end = text.starts_with('"') ? text.find('"', 1) : 0;
    const std::size_t bar = text.find('|', path_end);
    is_last = bar >= std::min(text.find(" #", path_end), text.find("\t#", path_end));
    const std::string_view part = is_last ? text : text.substr(0, bar);
    head.saves.push_back({without_comment(part) == "-" ? "" : parse_path(part), line});
    if (!is_last) text.remove_prefix(bar + 1);
  }
}

void HeadParser::parse_players(std::string_view text) {
  const auto count = parse_integer(text);
  if (!count || *count < 1 || *count > sim::max_players) {
    throw InputError(
        fmt::format("players must be from 1 to {}, not {}", sim::max_players, quote(text)));
  }
  head.player_count = static_cast<int>(*count);
}

void HeadParser::parse_key(std::string_view text, std::size_t line) {
  constexpr std::size_t max_key_lines = 256;
  const std::size_t sign = text.find('=');
  if (sign == std::string_view::npos || head.keys.size() == max_key_lines) {
    throw InputError(
        fmt::format("a replay has up to {} lines such as: key gravity = 0.25", max_key_lines));
  }
  const std::string_view name = without_quotes(trim(text.substr(0, sign)));
  for (const KeyLine& other : head.keys) {
    if (!equal_ignoring_case(other.name, name)) continue;
    throw InputError(fmt::format("the key {} is already on line {}", quote(name), other.line));
  }
  head.keys.push_back(
      {std::string(name), std::string(without_quotes(trim(text.substr(sign + 1)))), line});
}

void HeadParser::check(const std::filesystem::path& path) const {
  if (head.game.text.empty() && head.level.text.empty()) {
    throw InputError("a 'level FILE' line must come first, or a 'game FILE' line");
  }
  if (head.game.text.empty() && head.tuning.text.empty()) {
    throw InputError("a line such as 'tuning friction' or 'game game.toml' must come first");
  }
  if (!head.game.text.empty() && !head.tuning.text.empty()) {
    throw InputError(path, head.tuning.line,
                     "a game stands in place of a tuning; keep one of the two lines");
  }
  if (head.game.text.empty() && !head.keys.empty()) {
    throw InputError(path, head.keys[0].line,
                     "'key' is for a game file; put the value in a tuning file");
  }
  if (head.game.text.empty() && head.setup.line != 0) {
    throw InputError(path, head.setup.line, "only a game file has a set-up");
  }
  if (head.game.text.empty() && !head.saves.empty()) {
    throw InputError(path, head.saves[0].line, "'save' is for the ROM of a game file");
  }
  if (head.saves.size() > 1 && std::ssize(head.saves) != head.player_count) {
    throw InputError(path, head.saves[0].line,
                     "name one save for all the players, or one for each, with - for none");
  }
  if (head.player_count < sim::max_players && head.starts[head.player_count]) {
    throw InputError(path, head.starts[0]->line, "there are more starts than players");
  }
}

}  // namespace framelock::formats
