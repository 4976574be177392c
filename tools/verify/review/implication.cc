#include "tools/verify/review/implication.h"

#include <algorithm>

#include "tools/base/text.h"
#include "tools/formats/cell.h"

namespace framelock::review {
using formats::Clause;
using Op = Clause::Op;
namespace {

// Buttons may stand in any order.
bool is_same_value(const Clause& a, const Clause& b) {
  return formats::same_cell(a.value, b.value) ||
         std::ranges::is_permutation(split(a.value, '+'), split(b.value, '+'), equal_ignoring_case);
}

// These bits say whether a clause accepts values below, at and above its own.
constexpr unsigned below = 1;
constexpr unsigned equal = 2;
constexpr unsigned above = 4;

unsigned accepted_by(Op op) {
  switch (op) {
    case Op::equal: return equal;
    case Op::unequal: return below | above;
    case Op::less_or_equal: return below | equal;
    case Op::greater_or_equal: return equal | above;
    case Op::less: return below;
    case Op::greater: break;
  }
  return above;
}

}  // namespace

std::string subject_of(const Clause& clause) {
  const std::string subject = lowered(clause.subject);
  return subject.starts_with("p1.") ? subject.substr(3) : subject;
}

bool implies(const Clause& known, const Clause& wanted) {
  if (subject_of(known) != subject_of(wanted)) return false;
  const unsigned has = accepted_by(known.op);
  const unsigned allowed = accepted_by(wanted.op);
  if (is_same_value(known, wanted)) return (has & ~allowed) == 0;
  // Any other clause holds only of a value that can be read.
  if (known.value == "-") return false;
  if (wanted.value == "-") return wanted.op == Op::unequal;

  const auto from = parse_number(known.value);
  const auto to = parse_number(wanted.value);
  if (!from || !to) return !from && !to && known.op == Op::equal && wanted.op == Op::unequal;
  if (*from == *to) return false;  // they differ past a double's precision
  const unsigned side = *from < *to ? below : above;
  const unsigned other_side = side ^ (below | above);
  return (allowed & side) != 0 && (has & other_side) == 0;
}

bool implies(const formats::Condition& known, const formats::Condition& wanted) {
  return std::ranges::all_of(wanted.clauses, [&](const Clause& each) {
    return std::ranges::any_of(known.clauses,
                               [&](const Clause& given) { return implies(given, each); });
  });
}

}  // namespace framelock::review
