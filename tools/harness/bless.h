#pragma once

#include <cstdint>

#include "tools/formats/key.h"
#include "tools/harness/verify.h"

namespace framelock::harness {

enum class Blessing : std::uint8_t {
  refused,  // the replay is unreadable, or an `expect` fails
  none,     // the golden is right as it is
  head,     // its rows are right, and only its # lines are out of date
  whole,
};

Blessing blessing_for(const Verdict& verdict);

// Does to the golden, atomically, what `blessing_for` says. Throws if it cannot be written.
void bless(const Verdict& verdict, formats::Overrides overrides);

}  // namespace framelock::harness
