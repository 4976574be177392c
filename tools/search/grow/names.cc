#include "tools/search/grow/names.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "tools/base/text.h"

namespace framelock::search {
using symbols::LineTable;
namespace {

// Turns "game::Hero<int>::jump" into "game-hero-jump".
std::string as_file_name(std::string_view function) {
  constexpr std::size_t longest = 60;
  std::string name;
  int depth = 0;
  for (const char c : lowered(function)) {
    // A Rust name may open with a bracket, as in "<Hero as Draw>::draw".
    if (c == '<' && !name.empty()) ++depth;
    const bool is_plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
    if (depth == 0 && is_plain) name += c;
    if (!is_plain && !name.empty() && !name.ends_with('-')) name += '-';
    if (c == '>' && depth > 0) --depth;
  }
  name.erase(0, name.size() - std::min(name.size(), longest));
  name.erase(0, name.find_first_not_of('-'));
  if (name.ends_with('-')) name.pop_back();
  return name.empty() ? "lines" : name;
}

}  // namespace

std::string name_for(const LineSet& new_lines, const LineSet& old_lines, const LineTable& table) {
  // Each function has whether it is new, and its number of new lines.
  std::map<std::size_t, std::pair<bool, int>> claims;
  for (const std::size_t line : new_lines)
    ++claims.try_emplace(table.lines[line].function, true, 0).first->second.second;
  for (const std::size_t line : old_lines) {
    if (const auto claim = claims.find(table.lines[line].function); claim != claims.end())
      claim->second.first = false;
  }
  claims.erase(LineTable::none);
  const auto best = std::ranges::max_element(claims, {}, [](auto& claim) { return claim.second; });
  return as_file_name(best == claims.end() ? "" : table.functions[best->first].name);
}

std::string name_for(const GameFailure& failure) {
  using enum GameFailure::Kind;
  return failure.kind == crash ? "crash" : failure.kind == hang ? "hang" : "always";
}

}  // namespace framelock::search
