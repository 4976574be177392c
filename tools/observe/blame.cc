#include "tools/observe/blame.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/machines/interfaces.h"
#include "tools/observe/build.h"

namespace framelock::observe {
namespace {

Blame::Excerpt excerpt_of(const SourceTree& sources, const symbols::SourceLine& place) {
  constexpr int lines_round = 3;
  constexpr int longest_line = 300;  // characters
  const SourceTree::Text text = sources.read_for_report(place.file);
  if (!text.why_missing.empty()) return {.why_missing = text.why_missing};
  if (std::ssize(text.lines) < place.line) return {.why_missing = "it has changed since the build"};
  Blame::Excerpt excerpt{std::max(place.line - lines_round, 1)};
  const auto last = std::min<std::size_t>(place.line + lines_round, text.lines.size());
  for (std::size_t line = excerpt.first_line; line <= last; ++line)
    excerpt.lines.push_back(fmt::format("{:.{}}", text.lines[line - 1], longest_line));
  return excerpt;
}

}  // namespace

Blame Blame::of(const machines::GamePointer& game, std::span<const std::uint32_t> stack) {
  Blame blame{stack.front()};
  if (game->as<machines::DebugInfo>()->symbols() == nullptr) return blame;
  const Build build(game);
  for (const std::uint32_t pc : stack) {
    const std::vector<symbols::SourceLine> lines = build.symbols().lines_at(pc);
    const auto own = std::ranges::find_if(lines, &symbols::SourceLine::is_own);
    if (own != lines.end()) {
      return {blame.address, build.sources().path_of(own->file), own->line, own->function,
              blame.callee,  excerpt_of(build.sources(), *own)};
    }
    blame.callee = lines.back().function;
  }
  return {.address = blame.address,
          .function = build.symbols().lines_at(blame.address).back().function};
}

std::string Blame::text() const {
  if (line != 0) return fmt::format("{}:{} in {}", file, line, function);
  return fmt::format("the instruction at 0x{:08X}{}{}", address, function.empty() ? "" : " in ",
                     function);
}

}  // namespace framelock::observe
