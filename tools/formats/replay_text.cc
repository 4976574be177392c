#include "tools/formats/replay_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tools/base/line_reader.h"
#include "tools/base/text.h"
#include "tools/formats/buttons.h"

namespace framelock::formats {
namespace {

// Those before `wait` are for a test, and not for a set-up.
enum class Keyword { pinned, trace, expect, screen, wait, set };
constexpr std::array<std::string_view, 6> step_keywords{"pinned", "trace", "expect",
                                                        "screen", "wait",  "set"};

class ReplayParser {
 public:
  ReplayParser(std::istream& text, const std::filesystem::path& path, StepSink sink)
      : lines_(text, path), sink_(std::move(sink)) {}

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

  void parse_setup(int player_count, SetupFile& setup) {
    needs_head_ = false;
    is_setup_ = true;
    head_.player_count = player_count;
    while (parse_next_line()) continue;
    setup.before = head_.setup;
    setup.test_line = test_line_;
  }

 private:
  bool parse_next_line() {
    const auto line = lines_.next();
    if (line) lines_.here([&] { parse_line(*line); });
    return line.has_value();
  }

  void parse_line(std::string_view line) {
    std::string_view text = without_comment(line);
    if (text.empty()) return;
    const std::string_view word = take_word(text);
    if (const auto frames = parse_integer(word)) {
      parse_hold(*frames, text);
    } else if (const auto keyword = find_name(step_keywords, word)) {
      parse_keyword(static_cast<Keyword>(*keyword), text);
    } else if (find_name(HeadParser::keywords, word)) {
      // A path may hold a `#`, so the head finds its own comments.
      parse_head_line(word, trim(trim(line).substr(word.size())));
    } else if (word.find_first_of("0123456789") != std::string_view::npos ||
               find_name(sim::button_names, word)) {
      throw InputError(fmt::format(
          "{} is not a whole number of frames; an input line is like: 30 RIGHT+A", quote(word)));
    } else {
      fail_on_keyword(word, step_keywords);
    }
  }

  void check_is_no_setup() const {
    if (is_setup_) throw InputError("a set-up holds only input, 'wait' and 'set' lines");
  }

  void parse_head_line(std::string_view word, std::string_view rest) {
    names_game_ |= equal_ignoring_case(word, "game");
    // These lines are ignored, so that a recording can be a set-up as it stands.
    if (is_setup_ && find_name(std::array<std::string_view, 2>{"game", "players"}, word)) return;
    if (!find_name(std::array<std::string_view, 2>{"version", "setup"}, word)) check_is_no_setup();
    head_parser_.take(word, rest, lines_.number());
    if (has_steps_)
      throw InputError(fmt::format("'{}' must stand before the inputs", lowered(word)));
  }

  void parse_keyword(Keyword keyword, std::string_view text) {
    if (keyword < Keyword::wait && is_setup_) {
      // A replay that names its game makes these checks when it runs as a test of its own.
      if (!names_game_) check_is_no_setup();
      if (test_line_ == 0) test_line_ = lines_.number();
      return;
    }
    const std::size_t line = lines_.number();
    switch (keyword) {
      case Keyword::pinned:
        require_once("pinned", pinned_line_, line);
        if (!text.empty()) throw InputError("'pinned' stands alone on its line");
        head_.is_pinned = true;
        return;
      case Keyword::trace: return parse_trace(text);
      case Keyword::expect: return add(Expect{Condition::parse(text), line});
      case Keyword::screen:
        if (!text.empty()) throw InputError("'screen' stands alone on its line");
        if (!has_input_) throw InputError("'screen' must come after an input line");
        screen_line_ = line;
        return add(ScreenLine{line});
      case Keyword::set: return add(Set{parse_assignment(text), line});
      case Keyword::wait: has_input_ = true; return add(Wait{Condition::parse(text), line});
    }
  }

  void add(const Step& step) {
    if (!has_steps_) close_head();
    sink_(step);
  }

  void parse_trace(std::string_view text) {
    require_once("trace", trace_line_, lines_.number());
    if (!equal_ignoring_case(take_word(text), "from") || !equal_ignoring_case(text, "here")) {
      throw InputError("the whole line is: trace from here");
    }
    if (screen_line_ != 0) {
      throw InputError(lines_.name(), screen_line_, "'screen' must come after 'trace from here'");
    }
    has_input_ = false;
    add(TraceFromHere{lines_.number()});
  }

  void close_head() {
    has_steps_ = true;
    if (needs_head_) head_parser_.check(lines_.name());
  }

  void parse_hold(std::int64_t frames, std::string_view text) {
    if (!has_steps_) close_head();
    // Only the head is wanted, and this may be a set-up's line for any number of players.
    if (!needs_head_ && !is_setup_) return;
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
    // A count past the limit is clamped to just past it, where it is still refused.
    Hold hold{
        .frames = static_cast<std::uint32_t>(std::min<std::int64_t>(frames, max_replay_frames + 1)),
        .line = lines_.number()};
    std::ranges::transform(pads, hold.pads.begin(), parse_buttons);
    has_input_ = true;
    sink_(hold);
  }

  LineReader lines_;
  StepSink sink_;
  HeadParser head_parser_{"replay", replay_version};
  ReplayHead& head_ = head_parser_.head;
  std::size_t pinned_line_ = 0;
  std::size_t trace_line_ = 0;
  std::size_t screen_line_ = 0;
  std::size_t test_line_ = 0;
  bool needs_head_ = true;
  bool names_game_ = false;
  bool is_setup_ = false;
  bool has_steps_ = false;
  bool has_input_ = false;  // counts only traced input
};

}  // namespace

ReplayHead parse_replay(std::istream& text, const std::filesystem::path& path,
                        const StepSink& sink) {
  return ReplayParser(text, path, sink).parse();
}

ReplayHead parse_replay_head(std::istream& text, const std::filesystem::path& path) {
  return ReplayParser(text, path, [](const Step&) {}).parse_head();
}

SetupFile parse_setup(std::istream& text, const std::filesystem::path& path, int player_count) {
  constexpr std::size_t max_setup_steps = 100'000;
  SetupFile setup;
  InputSummary within_limit;
  ReplayParser(text, path, [&](const Step& step) {
    if (setup.steps.size() == max_setup_steps) {
      throw InputError(fmt::format("a set-up has at most {} lines", max_setup_steps));
    }
    within_limit.add(setup.steps.emplace_back(step));
  }).parse_setup(player_count, setup);
  return setup;
}

std::string format_hold(const Hold& hold, int player_count) {
  std::string line = fmt::format("{} {}", hold.frames, format_buttons(hold.pads[0]));
  for (int seat = 1; seat < player_count; ++seat) line += " | " + format_buttons(hold.pads[seat]);
  return line;
}

std::string format_step(const Step& step, int player_count) {
  if (const auto* hold = std::get_if<Hold>(&step)) return format_hold(*hold, player_count);
  if (const auto* expect = std::get_if<Expect>(&step)) return "expect " + expect->condition.text();
  if (const auto* wait = std::get_if<Wait>(&step)) return "wait " + wait->condition.text();
  if (const auto* set = std::get_if<Set>(&step))
    return fmt::format("set {} = {}", set->assignment.subject, set->assignment.value);
  if (std::holds_alternative<ScreenLine>(step)) return "screen";
  return std::holds_alternative<TraceFromHere>(step) ? "trace from here" : "";
}

}  // namespace framelock::formats
