#include <fmt/core.h>

#include <algorithm>

#include "tools/verify/report/ci.h"
#include "tools/verify/report/explain.h"

namespace framelock::report {
namespace {

constexpr std::string_view special_in_message = "%\r\n";
constexpr std::string_view special_in_property = "%\r\n:,";

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    result += special.find(c) == std::string_view::npos
                  ? std::string(1, c)
                  : fmt::format("%{:02X}", static_cast<int>(c));
  }
  return result;
}

}  // namespace

std::string to_annotation(const verify::Verdict& verdict) {
  Explanation explanation = explain(verdict);
  const bool is_warning = explanation.headline.empty();
  if (is_warning) explanation.headline = explain_gap(verdict);
  if (explanation.headline.empty()) return {};
  const bool is_elsewhere = verdict.error && verdict.error->line() != 0;
  const auto file = (is_elsewhere ? verdict.error->file() : verdict.path).lexically_normal();
  const std::size_t line = is_elsewhere ? verdict.error->line() : explanation.line;
  std::string message = explanation.headline + '\n' + explanation.details;
  message.pop_back();
  return fmt::format("::{} file={},line={},title=framelock::{}\n", is_warning ? "warning" : "error",
                     escaped(file.string(), special_in_property), std::max<std::size_t>(line, 1),
                     escaped(message, special_in_message));
}

}  // namespace framelock::report
