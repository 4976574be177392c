#include "tools/harness/bless.h"

#include <string>

#include "tools/formats/file.h"
#include "tools/formats/load_replay.h"
#include "tools/formats/trace_reader.h"
#include "tools/harness/suite.h"

namespace framelock::harness {
namespace {

// The column names and the rows, byte for byte.
void copy_body(const std::filesystem::path& golden, formats::AtomicFile& out) {
  std::ifstream file = formats::open_file(golden);
  const std::size_t names_line = formats::TraceReader(file, golden).names_line();
  file.seekg(0);
  std::string line;
  for (std::size_t number = 1; std::getline(file, line); ++number) {
    if (number >= names_line) out.write(file.eof() ? line : line + '\n');
  }
  if (file.bad()) throw formats::InputError(golden, "cannot be read");
}

}  // namespace

Blessing blessing_for(const Verdict& verdict) {
  if (verdict.error || verdict.playthrough.failed_expect_count > 0) return Blessing::refused;
  if (!verdict.comparison || verdict.differs()) return Blessing::whole;
  return verdict.has_stale_head ? Blessing::head : Blessing::none;
}

void bless(const Verdict& verdict, formats::Overrides overrides) {
  const Blessing blessing = blessing_for(verdict);
  if (blessing == Blessing::refused || blessing == Blessing::none) return;
  const formats::Replay replay = formats::load_replay(verdict.path, overrides);
  const std::filesystem::path golden = golden_path(verdict.path);
  formats::AtomicFile file(golden);
  if (blessing == Blessing::head) {
    file.write(replay.provenance().lines());
    copy_body(golden, file);
  } else {
    write_trace(replay, [&](std::string_view text) { file.write(text); });
  }
  file.commit();
}

}  // namespace framelock::harness
