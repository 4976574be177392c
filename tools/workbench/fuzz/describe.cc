#include "tools/workbench/fuzz/describe.h"

#include <fmt/core.h>

#include "tools/formats/column.h"
#include "tools/formats/replay_text.h"

namespace framelock::workbench {
using formats::Condition;
namespace {

std::string what_happened(const Violation& violation) {
  switch (violation.kind) {
    case Violation::Kind::inside_solid: return "a body is inside a solid";
    case Violation::Kind::through_solid: return "a body passed through a solid or a one-way floor";
    case Violation::Kind::copy_differs: return "a restored copy behaved differently";
    default: return violation.condition.text() + " came true";
  }
}

Condition::Op opposite(Condition::Op op) {
  using enum Condition::Op;
  switch (op) {
    case equal: return unequal;
    case unequal: return equal;
    case less_or_equal: return greater;
    case greater_or_equal: return less;
    case less: return greater_or_equal;
    default: return less_or_equal;
  }
}

}  // namespace

std::string describe(const Violation& violation, const sim::Model& model) {
  constexpr std::size_t x = formats::column_named("x");
  constexpr std::size_t y = formats::column_named("y");
  const formats::Row row = formats::row_of(violation.world, violation.seat, model.scale);
  return fmt::format("{} on frame {}, with player {} at x {}, y {}", what_happened(violation),
                     violation.world.frame, violation.seat + 1, formats::format_cell(x, row[x]),
                     formats::format_cell(y, row[y]));
}

std::string describe(const Finding& finding, const sim::Model& model) {
  const auto player_count = static_cast<int>(finding.violation.world.player_count);
  std::string text = describe(finding.violation, model) + ", after:\n";
  for (const formats::Hold& hold : finding.inputs) {
    text += fmt::format("  {}\n", formats::format_hold(hold, player_count));
  }
  return text;
}

void fill_draft(formats::ReplayDraft& draft, const Finding& finding) {
  const Violation& violation = finding.violation;
  draft.player_count = static_cast<int>(violation.world.player_count);
  draft.comment =
      fmt::format("Found by framelock fuzz: {}.", describe(violation, draft.game.model()));
  draft.holds = finding.inputs;
  if (violation.kind == Violation::Kind::never) {
    Condition wanted = violation.condition;
    wanted.op = opposite(wanted.op);
    draft.closing_expects = {wanted.text()};
  }
}

}  // namespace framelock::workbench
