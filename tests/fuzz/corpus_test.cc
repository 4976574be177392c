#include "tests/fuzz/targets.h"
#include "third_party/catch2.h"
#include "tools/base/file.h"

namespace framelock::fuzz {
namespace {

TEST_CASE("each fuzzer starts from sound inputs, and survives all that once broke it") {
  for (const Target& target : all_targets()) {
    CAPTURE(target.name);
    CHECK_FALSE(target.seeds().empty());
    for (const auto& seed : target.seeds()) CHECK(target.accepts(read_file(seed, 1 << 20)));
    for (const auto& find : target.finds()) CHECK_NOTHROW(target.accepts(read_file(find, 1 << 20)));
  }
}

}  // namespace
}  // namespace framelock::fuzz
