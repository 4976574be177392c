#include "tools/machines/core/worker/rand.h"

#include <array>
#include <cstdlib>

namespace framelock::machines::worker {
namespace {

// The C library's generator has a table of this size, and starts from this seed.
struct Generator {
  Generator() { initstate_r(1, table.data(), table.size(), &data); }

  random_data data{};
  alignas(std::int32_t) std::array<char, 128> table{};
} generator;

}  // namespace

Region rand_state() { return {reinterpret_cast<std::uint8_t*>(&generator), sizeof generator}; }

// The loader looks in the program before it looks in the C library.
extern "C" long random() noexcept {
  std::int32_t number = 0;
  random_r(&generator.data, &number);
  return number;
}

extern "C" void srandom(unsigned seed) noexcept { srandom_r(seed, &generator.data); }
extern "C" int rand() noexcept { return static_cast<int>(random()); }
extern "C" void srand(unsigned seed) noexcept { srandom(seed); }

}  // namespace framelock::machines::worker
