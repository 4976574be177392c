#include "tools/formats/check.h"

#include <fmt/core.h>

#include <array>

#include "tools/base/line_reader.h"
#include "tools/base/text.h"

namespace framelock::formats {
namespace {

class CheckParser {
 public:
  CheckParser(std::istream& text, const std::filesystem::path& path) : lines_(text, path) {}

  CheckFile parse() && {
    while (const auto line = lines_.next()) lines_.here([&] { parse_line(*line); });
    lines_.here([&] { head_.check(lines_.name()); });
    if (check_.claims.empty())
      lines_.fail("the check claims nothing; add 'beatable', or a line such as: never y < 16");
    check_.head = std::move(head_.head);
    return std::move(check_);
  }

 private:
  enum class Keyword { beatable, never, budget, seed };
  static constexpr std::array<std::string_view, 4> keywords{"beatable", "never", "budget", "seed"};
  static constexpr std::size_t max_claims = 100;
  static constexpr std::int64_t max_budget = 100'000'000'000;

  void parse_line(std::string_view line) {
    std::string_view text = without_comment(line);
    if (text.empty()) return;
    const std::string_view word = take_word(text);
    if (head_.take(word, trim(trim(line).substr(word.size())), lines_.number())) return;
    const auto keyword = find_name(keywords, word);
    if (!keyword && (parse_integer(word) || equal_ignoring_case(word, "expect"))) {
      throw InputError("a check finds its own inputs; input and 'expect' lines belong in a replay");
    }
    if (!keyword) fail_on_keyword(word, keywords);
    switch (static_cast<Keyword>(*keyword)) {
      case Keyword::beatable: return add(Claim::Kind::beatable, text);
      case Keyword::never: return add(Claim::Kind::never, text);
      case Keyword::budget:
        check_.budget = count("budget", text, budget_line_, 1, max_budget);
        return;
      case Keyword::seed: check_.seed = count("seed", text, seed_line_, 0, UINT32_MAX); return;
    }
  }

  void add(Claim::Kind kind, std::string_view text) {
    if (check_.claims.size() == max_claims)
      throw InputError(fmt::format("a check has at most {} claims", max_claims));
    const bool is_bare = kind == Claim::Kind::beatable && text.empty();
    check_.claims.push_back(
        {kind, is_bare ? std::nullopt : std::optional(Condition::parse(text)), lines_.number()});
  }

  std::uint64_t count(std::string_view keyword, std::string_view text, std::size_t& first_line,
                      std::int64_t min, std::int64_t max) const {
    require_once(keyword, first_line, lines_.number());
    const auto number = parse_integer(text);
    if (number && *number >= min && *number <= max) return *number;
    throw InputError(fmt::format("the {} must be a whole number from {} to {}, not {}", keyword,
                                 min, max, quote(text)));
  }

  LineReader lines_;
  HeadParser head_{"check", check_file_version};
  CheckFile check_;
  std::size_t budget_line_ = 0;
  std::size_t seed_line_ = 0;
};

}  // namespace

std::string Claim::text() const {
  const std::string keyword = kind == Kind::never ? "never" : "beatable";
  return condition ? keyword + ' ' + condition->text() : keyword;
}

CheckFile parse_check(std::istream& text, const std::filesystem::path& path) {
  return CheckParser(text, path).parse();
}

}  // namespace framelock::formats
