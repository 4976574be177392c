#include "tools/verify/causes.h"

#include <sstream>

#include "third_party/catch2.h"
#include "tools/formats/trace_reader.h"

namespace framelock::testing {
namespace {

std::vector<std::string> causes_since(const std::string& more_lines) {
  std::istringstream golden("# keys\n# inputs fnv1a:00000001\n" + more_lines + "x\n");
  const formats::TraceReader trace(golden, "a.csv", formats::TraceReader::Source::golden);
  return verify::find_causes(trace.provenance(), {.model = "game",
                                                  .inputs = "fnv1a:00000001",
                                                  .code = "fnv1a:00000002",
                                                  .emulator = "0.10.5"});
}

TEST_CASE("another version of the emulator is named as a cause, and the same one is not") {
  using Causes = std::vector<std::string>;
  CHECK(causes_since("# code fnv1a:00000002\n# emulator mGBA 0.10.1\n") ==
        Causes{"the emulator changed from mGBA 0.10.1 to mGBA 0.10.5"});
  CHECK(causes_since("# code fnv1a:00000003\n# emulator mGBA 0.10.5\n") ==
        Causes{"the code changed"});
}

TEST_CASE("a golden that names no emulator may be of another, unless an edit explains it") {
  CHECK_THAT(causes_since("# code fnv1a:00000002\n").at(0),
             Catch::StartsWith("perhaps the emulator, which is now mGBA 0.10.5"));
  CHECK(causes_since("# code fnv1a:00000002\n# setup fnv1a:00000004\n") ==
        std::vector<std::string>{"the set-up changed"});
}

}  // namespace
}  // namespace framelock::testing
