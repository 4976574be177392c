// libFuzzer's way in. FUZZ_TARGET names the parser; without it, each is listed with its seeds.

#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "tests/fuzz/targets.h"

namespace {

framelock::fuzz::Target chosen;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int*, char***) {
  const char* name = std::getenv("FUZZ_TARGET");
  for (const auto& target : framelock::fuzz::all_targets()) {
    if (name != nullptr && target.name == name) chosen = target;
    if (name != nullptr) continue;
    std::cout << target.name;
    for (const auto& seed : target.seeds()) std::cout << ' ' << seed.string();
    std::cout << '\n' << std::flush;
  }
  if (chosen.feed == nullptr) std::exit(name == nullptr ? 0 : 2);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen.accepts({reinterpret_cast<const char*>(data), size});
  return 0;
}
