#pragma once

// These put verdicts into words for every kind of report. The results are safe to print.

#include <cstddef>
#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "tools/verify/verify.h"

namespace framelock::report {

struct Explanation {
  struct Note {
    std::string_view label;  // such as "cause"; empty if it continues the note before
    std::string text;
  };

  void add(std::string_view label, std::string text) { notes.push_back({label, std::move(text)}); }

  // Returns the table and the notes as indented lines, each with its newline.
  std::string details() const;

  std::string headline;    // one line, with no file name
  std::size_t line = 0;    // of the replay, if one is to blame
  std::string table = {};  // of the values that differ, as indented lines
  std::vector<Note> notes = {};
};

// The result is empty for a verdict that passed.
Explanation explain(const verify::Verdict& verdict);

// Returns text such as " (RIGHT, line 4)" for a verdict that differs, or "" if the run had ended.
std::string diverging_input(const verify::Verdict& verdict);

// Returns a line about what looks checked but is not, or "" if the verdict has no such gap.
std::string explain_gap(const verify::Verdict& verdict);

// Returns text such as "line 4: never y < 16: it held through 20000 frames of search from seed 1".
std::string explain(const verify::ClaimResult& claim_result);

// Returns the first few lines of the game's sources that a failure names, each once.
inline constexpr std::size_t max_blames = 4;
std::vector<const observe::Blame*> blames_of(const verify::Verdict& verdict);

// Returns text such as "frame 60: 12 pixels differ in the box [8, 96, 4, 3] (x, y, width, height)".
std::string explain(const verify::ScreenDifference& difference, bool names_player);

// The comparison must have diverged. The names head the columns of values.
Explanation explain(const verify::Comparison& comparison, std::string_view old_name,
                    std::string_view new_name, std::span<const verify::Written> written = {});

// Says whether and how anyone's winning or dying changed.
std::string explain_outcomes(const verify::Comparison& comparison);

// Lists the state columns that a comparison could not check, such as "vx, vy".
std::string unchecked_columns(const verify::Comparison& comparison);

// Quotes a path as one word for a shell, in a command that the reader may paste.
std::string shell_word(const std::filesystem::path& path);

// Keeps a mistake in a file that many replays share from being told once for each.
class ErrorSet {
 public:
  // Returns false if the same mistake was added before.
  bool add(const InputError& error);

 private:
  std::set<std::tuple<std::filesystem::path, std::size_t, std::string>> seen_;
};

struct Tally {
  std::size_t passed = 0;
  std::size_t failed = 0;  // including those with no golden
  std::size_t errors = 0;

  void add(const verify::Verdict& verdict);

  static Tally of(std::span<const verify::Verdict> verdicts);
};

}  // namespace framelock::report
