#include "tools/formats/replay_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tools/formats/buttons.h"
#include "tools/formats/line_reader.h"
#include "tools/formats/text.h"

namespace framelock::formats {
namespace {

// Those from `pinned` on may stand among the inputs.
enum class Keyword {
  version,
  game,
  level,
  tuning,
  start,
  players,
  key,
  pinned,
  trace,
  expect,
  wait,
  set
};
constexpr std::array<std::string_view, 12> keywords{"version", "game",    "level", "tuning",
                                                    "start",   "players", "key",   "pinned",
                                                    "trace",   "expect",  "wait",  "set"};

std::string_view without_comment(std::string_view text) {
  std::size_t end = text.find_first_of("#\"");
  while (end != std::string_view::npos && text[end] == '"') {
    const std::size_t close = text.find('"', end + 1);
    end = text.find_first_of("#\"", (close == std::string_view::npos ? end : close) + 1);
  }
  return trim(text.substr(0, end));
}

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

class Parser {
 public:
  Parser(LineReader& lines, StepSink sink) : lines_(lines), sink_(std::move(sink)) {}

  ReplayHead parse() {
    while (parse_next_line()) continue;
    if (!has_steps_) lines_.here([&] { close_head(); });
    if (!has_input_) lines_.fail("the replay has no input line, such as: 30 RIGHT");
    return head_;
  }

  ReplayHead parse_head() {
    needs_head_ = false;
    while (!has_steps_ && parse_next_line()) continue;
    return head_;
  }

  void parse_setup(int player_count) {
    needs_head_ = false;
    is_setup_ = true;
    head_.player_count = player_count;
    while (parse_next_line()) continue;
  }

 private:
  bool parse_next_line() {
    const auto line = lines_.next();
    if (line) lines_.here([&] { parse_line(*line); });
    return line.has_value();
  }

  void parse_line(std::string_view line) {
    if (without_comment(line).empty()) return;
    const std::string_view word = take_word(line);
    if (const auto frames = parse_integer(word)) {
      parse_hold(*frames, without_comment(line));
    } else if (const auto keyword = find_name(keywords, word)) {
      parse_keyword(static_cast<Keyword>(*keyword), line);
    } else if (word.find_first_of("0123456789") != std::string_view::npos ||
               find_name(sim::button_names, word)) {
      throw InputError(fmt::format(
          "{} is not a whole number of frames; an input line is like: 30 RIGHT+A", quote(word)));
    } else {
      throw InputError(fmt::format("unknown keyword {}; {}", quote(word), suggest(word, keywords)));
    }
  }

  void parse_keyword(Keyword keyword, std::string_view rest) {
    if (is_setup_ && keyword != Keyword::version && keyword < Keyword::wait) {
      throw InputError("a set-up holds only input, 'wait' and 'set' lines");
    }
    if (keyword < Keyword::expect) claim(keyword);
    const std::size_t line = lines_.number();
    const std::string_view text = without_comment(rest);
    switch (keyword) {
      case Keyword::version: return check_version("replay", text, replay_version);
      case Keyword::game: head_.game = {parse_path(rest), line}; return;
      case Keyword::level: head_.level = {parse_path(rest), line}; return;
      case Keyword::tuning: head_.tuning = {parse_path(rest), line}; return;
      case Keyword::start: return parse_starts(text);
      case Keyword::players: return parse_players(text);
      case Keyword::key: return parse_key(text);
      case Keyword::pinned:
        if (!text.empty()) throw InputError("'pinned' stands alone on its line");
        head_.is_pinned = true;
        return;
      case Keyword::trace: return parse_trace(text);
      case Keyword::expect: return add(Expect{Condition::parse(text), line});
      case Keyword::set: return add(Set{parse_assignment(text), line});
      case Keyword::wait: has_input_ = true; return add(Wait{Condition::parse(text), line});
    }
  }

  void add(const Step& step) {
    if (!has_steps_) close_head();
    sink_(step);
  }

  void parse_trace(std::string_view text) {
    if (!equal_ignoring_case(take_word(text), "from") || !equal_ignoring_case(text, "here")) {
      throw InputError("the whole line is: trace from here");
    }
    has_input_ = false;
    add(TraceFromHere{lines_.number()});
  }

  void claim(Keyword keyword) {
    const auto index = static_cast<std::size_t>(keyword);
    if (line_of_[index] != 0 && keyword != Keyword::key) {
      throw InputError(fmt::format("'{}' is already on line {}", keywords[index], line_of_[index]));
    }
    if (has_steps_ && keyword < Keyword::pinned) {
      throw InputError(fmt::format("'{}' must stand before the inputs", keywords[index]));
    }
    line_of_[index] = lines_.number();
  }

  void parse_starts(std::string_view text) {
    for (std::size_t seat = 0; std::string_view place : split(text, '|')) {
      const auto x = parse_number(take_word(place));
      const auto y = parse_number(place);
      if (!x || !y || seat == sim::max_players) {
        throw InputError(
            "a start is X Y in pixels, such as: start 24 128, or start 24 128 | 40 128");
      }
      head_.starts[seat++] = Start::checked(*x, *y, lines_.number());
    }
  }

  void parse_players(std::string_view text) {
    const auto count = parse_integer(text);
    if (!count || *count < 1 || *count > sim::max_players) {
      throw InputError(
          fmt::format("players must be from 1 to {}, not {}", sim::max_players, quote(text)));
    }
    head_.player_count = static_cast<int>(*count);
  }

  void parse_key(std::string_view text) {
    constexpr std::size_t max_key_lines = 256;
    const std::size_t sign = text.find('=');
    if (sign == std::string_view::npos || head_.keys.size() == max_key_lines) {
      throw InputError(
          fmt::format("a replay has up to {} lines such as: key gravity = 0.25", max_key_lines));
    }
    const std::string_view name = without_quotes(trim(text.substr(0, sign)));
    for (const KeyLine& other : head_.keys) {
      if (!equal_ignoring_case(other.name, name)) continue;
      throw InputError(fmt::format("the key {} is already on line {}", quote(name), other.line));
    }
    head_.keys.push_back({std::string(name),
                          std::string(without_quotes(trim(text.substr(sign + 1)))),
                          lines_.number()});
  }

  void close_head() {
    has_steps_ = true;
    if (!needs_head_) return;
    if (head_.game.text.empty() && head_.level.text.empty()) {
      throw InputError("a 'level FILE' line must come first, or a 'game FILE' line");
    }
    if (head_.game.text.empty() && head_.tuning.text.empty()) {
      throw InputError("a line such as 'tuning friction' or 'game game.toml' must come first");
    }
    if (!head_.game.text.empty() && !head_.tuning.text.empty()) {
      throw InputError(lines_.name(), head_.tuning.line,
                       "a game stands in place of a tuning; keep one of the two lines");
    }
    if (head_.game.text.empty() && !head_.keys.empty()) {
      throw InputError(lines_.name(), head_.keys[0].line,
                       "'key' is for a game file; put the value in a tuning file");
    }
    if (head_.player_count < sim::max_players && head_.starts[head_.player_count]) {
      throw InputError(lines_.name(), head_.starts[0]->line, "there are more starts than players");
    }
  }

  void parse_hold(std::int64_t frames, std::string_view text) {
    if (!has_steps_) close_head();
    if (frames < 1) throw InputError("an input line lasts at least 1 frame");
    auto pads = split(text, '|');
    if (is_setup_ && pads.size() <= sim::max_players) {
      pads.resize(head_.player_count, pads.size() == 1 ? text : "-");
    }
    if (std::ssize(pads) != head_.player_count) {
      throw InputError(fmt::format("the line has {} of buttons, but the replay has {}",
                                   counted(pads.size(), "column"),
                                   counted(head_.player_count, "player")));
    }
    // Any count past the limit is as good as another to refuse.
    Hold hold{
        .frames = static_cast<std::uint32_t>(std::min<std::int64_t>(frames, max_replay_frames + 1)),
        .line = lines_.number()};
    std::ranges::transform(pads, hold.pads.begin(), parse_buttons);
    has_input_ = true;
    sink_(hold);
  }

  LineReader& lines_;
  StepSink sink_;
  ReplayHead head_;
  std::array<std::size_t, keywords.size()> line_of_{};
  bool needs_head_ = true;
  bool is_setup_ = false;
  bool has_steps_ = false;
  bool has_input_ = false;  // that is traced
};

}  // namespace

ReplayHead parse_replay(std::istream& text, const std::filesystem::path& path,
                        const StepSink& sink) {
  LineReader lines(text, path);
  return Parser(lines, sink).parse();
}

ReplayHead parse_replay_head(std::istream& text, const std::filesystem::path& path) {
  LineReader lines(text, path);
  return Parser(lines, [](const Step&) {}).parse_head();
}

std::vector<Step> parse_setup(std::istream& text, const std::filesystem::path& path,
                              int player_count) {
  constexpr std::size_t max_setup_steps = 100'000;
  std::vector<Step> steps;
  InputSummary within_limit;
  LineReader lines(text, path);
  Parser(lines, [&](const Step& step) {
    if (steps.size() == max_setup_steps) {
      throw InputError(fmt::format("a set-up has at most {} lines", max_setup_steps));
    }
    within_limit.add(steps.emplace_back(step));
  }).parse_setup(player_count);
  return steps;
}

std::string format_hold(const Hold& hold, int player_count) {
  std::string line = fmt::format("{} {}", hold.frames, format_buttons(hold.pads[0]));
  for (int seat = 1; seat < player_count; ++seat) line += " | " + format_buttons(hold.pads[seat]);
  return line;
}

}  // namespace framelock::formats
