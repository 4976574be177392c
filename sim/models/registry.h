#pragma once

#include "sim/models/friction.h"
#include "sim/models/momentum.h"
#include "sim/models/runner.h"

namespace framelock::sim {

// A model has a `name`, a `Body`, `keys`, and the functions `spawn`, `step` and `jump`.
template <class... Each>
struct ModelList {};

// Packs store a model's position here, so a new one goes last.
using Models = ModelList<Friction, Momentum, Runner>;

}  // namespace framelock::sim
