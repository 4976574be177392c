// Makes RapidCheck try the same cases on every run, unless RC_PARAMS asks for others.

#include <cstdlib>

namespace {

[[maybe_unused]] const int seeded = setenv("RC_PARAMS", "seed=1 max_success=300", /*replace=*/0);

}  // namespace
