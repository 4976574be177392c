#include "tools/gba/symbols/locals.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "tools/gba/symbols/cpu_state.h"
#include "tools/gba/symbols/instructions.h"
#include "tools/gba/symbols/types.h"

namespace framelock::symbols {
namespace {

using LinedRange = std::pair<CodeRange, int>;

void add_inlined_calls(const Die& scope, std::vector<LinedRange>& calls) {
  for (const Die& child : scope.children()) {
    if (child.tag() == DW_TAG_lexical_block) add_inlined_calls(child, calls);
    if (child.tag() != DW_TAG_inlined_subroutine) continue;
    const auto line = static_cast<int>(child.number(DW_AT_call_line).value_or(0));
    for (const CodeRange& range : child.ranges()) calls.emplace_back(range, line);
  }
}

void remove_range(std::vector<CodeRange>& ranges, CodeRange hole) {
  std::vector<CodeRange> kept;
  for (const CodeRange& range : ranges) {
    if (range.low < hole.low) kept.push_back({range.low, std::min(range.high, hole.low)});
    if (range.high > hole.high) kept.push_back({std::max(range.low, hole.high), range.high});
  }
  ranges = std::move(kept);
}

}  // namespace

const std::vector<Locals::Call>& Locals::calls_in(const Instance& instance) {
  const auto [entry, is_new] = calls_.try_emplace(instance.block.id());
  std::vector<Call>& calls = entry->second;
  if (!is_new) return calls;
  std::vector<LinedRange> inlined;
  add_inlined_calls(instance.block, inlined);
  for (const CodeRange& range : instance.block.ranges()) {
    const Symbol* function = image_.function_symbol_at(range.low);
    const bool is_thumb = function == nullptr || function->is_thumb;
    const std::string_view code = image_.bytes_at(range.low).substr(0, range.high - range.low);
    for (std::uint32_t at = 0; at + 4 <= code.size(); at += is_thumb ? 2 : 4) {
      std::uint32_t op = 0;
      std::memcpy(&op, &code[at], sizeof op);
      if (!(is_thumb ? is_thumb_call(op) : is_arm_call(op))) continue;
      const std::uint32_t pc = range.low + at + 3;
      const auto around = std::ranges::find_if(
          inlined, [&](const LinedRange& call) { return call.first.contains(pc); });
      calls.push_back({pc, around != inlined.end() ? around->second : instance.block.line_at(pc)});
    }
  }
  std::ranges::sort(calls, {}, &Call::pc);
  return calls;
}

// DWARF gives a local its whole block, though it holds rubbish until its declaration has run.
std::vector<CodeRange> Locals::live_ranges(const Instance& instance) {
  std::vector<CodeRange> life = instance.block.ranges();
  if (instance.die.tag() == DW_TAG_formal_parameter) return life;
  const int declared = instance.die.line();
  bool has_begun = false;
  for (const Call& call : calls_in(instance)) {
    if (call.line == 0 || call.line > declared) {
      has_begun = true;
    } else {
      remove_range(life, {has_begun ? call.pc - 3 : 0, call.pc + 1});
    }
  }
  return life;
}

bool Locals::add_stretches(const Instance& instance, ByteSpan bytes, Stretches& stretches) {
  const std::vector<Expression> expressions = instance.die.own_expressions(DW_AT_location);
  const std::vector<CodeRange> life = live_ranges(instance);
  const auto has_call = [&](CodeRange range) {
    return std::ranges::any_of(calls_in(instance),
                               [&](Call one) { return range.contains(one.pc); });
  };
  std::vector<CodeRange> gaps = life;
  CodeRange covered{~0U, 0};
  for (const Expression& expression : expressions) {
    const std::optional<Place> place = place_of(expression, bytes, instance.function);
    if (!place) continue;
    const bool is_lost_in_calls =
        place->base == Place::Base::in_register && !survives_calls(place->register_number);
    for (const CodeRange& range : life) {
      const CodeRange both{std::max(range.low, expression.range.low),
                           std::min(range.high, expression.range.high)};
      if (both.low >= both.high) continue;
      if (is_lost_in_calls && has_call(both)) return false;
      stretches.push_back({both.low, both.high, *place});
      remove_range(gaps, both);
      covered = {std::min(covered.low, both.low), std::max(covered.high, both.high)};
    }
  }
  // The code before its first value and after its last is harmless, if no tick can pass there.
  return covered.low < covered.high && std::ranges::none_of(gaps, [&](CodeRange gap) {
           return has_call(gap) || (gap.low > covered.low && gap.high < covered.high);
         });
}

std::optional<Locals::Stretches> Locals::stretches(const Variable& variable, ByteSpan bytes) {
  Stretches stretches;
  for (const Instance& instance : variable.instances) {
    if (!add_stretches(instance, bytes, stretches)) return std::nullopt;
  }
  std::ranges::sort(stretches, {}, &LocalPlaces::Stretch::low);
  return stretches;
}

std::string Locals::refusal(const Variable& variable) {
  const std::string_view name = variable.die.name();
  const std::string_view scopes(variable.name.data(), variable.name.size() - name.size());
  return fmt::format(
      "{0} is a local that is optimised away for some or all of its life; after its declaration "
      "add `static __typeof__({1}{2})* volatile watched_{2}; watched_{2} = {3}{2};` and watch it "
      "through the pointer {4}watched_{2}",
      variable.name,
      name == "this"                      ? "*"
      : is_reference(variable.die.type()) ? "*&"
                                          : "",
      name, name == "this" ? "" : "&", scopes);
}

}  // namespace framelock::symbols
