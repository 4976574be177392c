#include "tools/crosscheck/verify.h"

#include <fmt/core.h>

#include <atomic>

#include "tools/crosscheck/rom_check.h"
#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/load_replay.h"
#include "tools/formats/text.h"
#include "tools/harness/parallel.h"
#include "tools/report/terminal.h"

namespace framelock::crosscheck {
namespace {

Verdict verify_one(const std::filesystem::path& path, formats::Overrides overrides) {
  try {
    const cartridge::Reel script = cartridge::Reel::of(formats::load_replay(path, overrides));
    return {.path = path,
            .failure = RomCheck(script).finish(),
            .model_index = script.game.rules().tuning.model_index,
            .frames = script.pads.size()};
  } catch (const formats::InputError& error) {
    return {.path = path, .error = error.what()};
  }
}

}  // namespace

std::vector<Verdict> verify(std::span<const std::filesystem::path> replays,
                            formats::Overrides overrides, int jobs) {
  std::vector<Verdict> verdicts(replays.size());
  const report::StatusLine status;
  std::atomic<std::size_t> done = 0;
  harness::for_each_index(replays.size(), jobs, [&](std::size_t i) {
    verdicts[i] = verify_one(replays[i], overrides);
    status.show(fmt::format("emulating {}/{}", ++done, replays.size()));
  });
  return verdicts;
}

report::Tally print_verdicts(std::span<const Verdict> verdicts) {
  report::Tally tally;
  std::size_t frames = 0;
  for (const Verdict& verdict : verdicts) {
    if (verdict.error) {
      ++tally.errors;
      report::print_error(*verdict.error);
    } else if (verdict.failure) {
      ++tally.failed;
      report::print_failure(formats::display(verdict.path), {*verdict.failure});
    } else {
      ++tally.passed;
      frames += verdict.frames;
    }
  }
  if (tally.passed > 0) {
    fmt::print("The ROM and the host agree on every byte of {}.\n",
               formats::counted(frames, "frame"));
  }
  report::print_tally(tally);
  return tally;
}

}  // namespace framelock::crosscheck
