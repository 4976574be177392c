#pragma once

// What is known of the symbols that a core takes from the system's libraries.

#include <string_view>

namespace framelock::machines {

// Returns whether it is of the `rand` family, whose state a worker can put in its snapshots.
bool is_rand(std::string_view symbol);

// Returns whether it is known to keep nothing outside the snapshots that a later frame could see.
bool leaves_no_state(std::string_view symbol);

}  // namespace framelock::machines
