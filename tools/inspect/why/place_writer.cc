#include "tools/inspect/why/place_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "tools/base/text.h"

namespace framelock::inspect {
using symbols::SourceLine;

std::string PlaceWriter::line(std::string_view start, const SourceLine& place) {
  constexpr int longest_text = 100;  // characters
  std::string text = printable(fmt::format("{}{}", start, build_.sources().describe(place)));
  if (!place.is_own()) return text + '\n';
  const auto [known, is_new] = texts_.try_emplace(place.file);
  if (is_new) known->second = build_.sources().read(place.file);
  if (std::ssize(known->second.lines) < place.line) return text + '\n';
  const std::string source =
      fmt::format("{:.{}}", trim(known->second.lines[place.line - 1]), longest_text);
  return fmt::format("{}    {}\n", text, printable(source));
}

std::string PlaceWriter::stack(std::string_view indent, std::span<const std::uint32_t> pcs) {
  const std::vector<SourceLine> places = places_of(pcs);
  const auto own = std::ranges::find_if(places, &SourceLine::is_own);
  if (own == places.end())
    return printable(fmt::format("{}at 0x{:08X} in {}", indent, pcs[0], places[0].function)) + '\n';
  std::string text = line(fmt::format("{}at ", indent), *own);
  if (own != places.begin()) text += line(fmt::format("{}   through ", indent), own[-1]);
  for (const SourceLine& caller : std::span(own + 1, places.end())) {
    if (caller.is_own()) text += line(fmt::format("{}   from ", indent), caller);
  }
  return text;
}

std::string PlaceWriter::notes() const {
  std::string notes;
  for (const auto& [file, text] : texts_) {
    if (text.why_missing.empty()) continue;
    notes += printable(fmt::format("note: {} is not quoted, as {}", build_.sources().path_of(file),
                                   text.why_missing)) +
             '\n';
  }
  return notes;
}

// A library's function has only its name here, and its inlined code has no place at all.
std::vector<SourceLine> PlaceWriter::places_of(std::span<const std::uint32_t> pcs) const {
  std::vector<SourceLine> places;
  bool is_second_half = false;
  for (const std::uint32_t pc : pcs) {
    std::vector<SourceLine> lines = build_.symbols().lines_at(pc);
    const SourceLine function{.function = lines.back().function};
    if (std::erase_if(lines, std::not_fn(&SourceLine::is_own)); lines.empty()) lines = {function};
    for (SourceLine& place : lines) {
      // GCC may split a function in two, and agb wraps main in another.
      const bool is_wrapper = !places.empty() && place.function == places.back().function &&
                              (is_second_half || place.function == "main");
      if (!is_wrapper) places.push_back(std::move(place));
    }
    const symbols::Symbol* symbol = build_.symbols().image().function_symbol_at(pc);
    is_second_half =
        symbol != nullptr && symbol->linker_name.find(".part.") != std::string_view::npos;
  }
  return places;
}

}  // namespace framelock::inspect
