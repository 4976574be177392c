// Plays one whole game on the fake network for each seed.

#include <fmt/core.h>

#include <string>

#include "tests/net/fake/trial.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    fmt::print(stderr, "usage: trials FIRST_SEED COUNT\n");
    return 2;
  }
  const auto first = static_cast<std::uint32_t>(std::stoul(argv[1]));
  const auto count = static_cast<std::uint32_t>(std::stoul(argv[2]));
  std::uint32_t failures = 0;
  for (std::uint32_t seed = first; seed < first + count; ++seed) {
    std::string fault;
    try {
      fault = framelock::testing::run_trial(seed);
    } catch (const std::exception& error) {
      fault = error.what();
    }
    if (fault.empty()) continue;
    ++failures;
    fmt::print("seed {0}: {1}\nTo see it again: bazel run //tests/net:trials -- {0} 1\n", seed,
               fault);
  }
  fmt::print("{} of {} seeds passed\n", count - failures, count);
  return failures == 0 ? 0 : 1;
}
