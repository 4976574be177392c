#include "tools/verify/report/html/badge.h"

namespace framelock::report {

Badge badge_of(const verify::Verdict& verdict, const PageContext& context) {
  using Result = verify::Verdict::Result;
  const bool is_review = !context.revision.empty();
  const bool has_passed = verdict.result() == Result::passed;
  if (verdict.error) return Badge::unreadable;
  if (verdict.is_orphan) return is_review ? Badge::gone : Badge::orphan;
  if (!verdict.skip_note.empty()) return Badge::skipped;
  if (verdict.playthrough.fault) return Badge::cut_short;
  if (!verdict.claim_results.empty()) return has_passed ? Badge::check_holds : Badge::check_broken;
  if (has_passed) return is_review ? Badge::unchanged : Badge::passed;
  if (verdict.differs() && verdict.comparison->outcome_changed()) return Badge::outcome_changed;
  if (const auto& failures = verdict.playthrough.failed_expects; !failures.empty())
    return failures.front().is_always() ? Badge::always_broken : Badge::expect_failed;
  if (verdict.is_checked_by_hashes()) return Badge::outcome_unknown;
  if (verdict.differs()) return Badge::moved;
  if (verdict.screens_differ()) return Badge::pictures_changed;
  if (verdict.has_gap()) return Badge::unchecked;
  return is_review ? Badge::added : Badge::no_golden;
}

BadgeText text_of(Badge badge) {
  switch (badge) {
    case Badge::outcome_changed:
      return {"outcome changed", "bad", "Who wins or dies has changed, or the finishing order."};
    case Badge::cut_short:
      return {"cut short", "bad", "The game crashed or hung, or a wait never ended."};
    case Badge::outcome_unknown:
      return {"outcome unknown", "bad",
              "The match plays differently, and with no golden nothing says how it once ended."};
    case Badge::always_broken:
      return {"always broken", "bad", "A condition under always, in the game file, does not hold."};
    case Badge::expect_failed: return {"expect failed", "bad", "An expect line does not hold."};
    case Badge::weakened:
      return {"weakened", "warn", "The test asks less of the game than it did."};
    case Badge::moved:
      return {"moved", "warn", "Values differ from the golden's, with no known change of outcome."};
    case Badge::pictures_changed:
      return {"only pictures changed", "warn", "The pictures differ, and every value is the same."};
    case Badge::unreadable: return {"unreadable", "bad", "It could not be played."};
    case Badge::no_golden: return {"no golden", "warn", "There is nothing to compare it with."};
    case Badge::check_broken: return {"check broken", "bad", "A line of a .check does not hold."};
    case Badge::unchecked:
      return {"unchecked", "warn", "Some columns or pictures are not compared."};
    case Badge::orphan: return {"orphan", "warn", "A golden has no replay."};
    case Badge::added: return {"new", "plain", "That revision has no golden for it."};
    case Badge::gone: return {"gone", "plain", "Only that revision has it."};
    case Badge::skipped: return {"skipped", "plain", "A match that needs its ROM, or is empty."};
    case Badge::check_holds: return {"check holds", "good", "The searches found nothing wrong."};
    case Badge::unchanged: return {"unchanged", "good", "Nothing differs."};
    case Badge::passed: break;
  }
  return {"passed", "good", "Nothing differs."};
}

}  // namespace framelock::report
