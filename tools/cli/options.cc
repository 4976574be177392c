#include "tools/cli/options.h"

#include <fmt/core.h>

#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/levels/built_in.h"

namespace framelock::cli {
namespace fs = std::filesystem;

Option jobs_option(int& jobs) {
  return {"-j,--jobs", "N", &jobs, "Threads to use; by default, one for each core", false, 1, 1024};
}

Option level_option(std::string& level) {
  return {"LEVEL", "", &level, "A .level file, a Tiled map or a built-in name", true};
}

std::vector<Option> GameOptions::options_with(std::vector<Option> own) {
  own.insert(own.begin(),
             {level_option(level_),
              {"--tuning", "TUNING", &tuning_, "A built-in name or a file; by default, friction"},
              set_.option()});
  return own;
}

formats::ReplayDraft GameOptions::load() const {
  const auto [level, file] = levels::find(level_);
  const formats::NamedTuning tuning = formats::load_tuning(tuning_, set_.overrides());
  set_.warn_if_unused(tuning.tuning);
  return {
      .game = formats::OwnedPack(level, tuning), .level_path = file, .tuning_path = tuning.path};
}

std::vector<Option> SuiteOptions::options_with(std::vector<Option> own) {
  own.insert(own.begin(), {{"PATH", "", &paths, "Replays, or folders to search for them", true},
                           set.option(),
                           jobs_option(jobs),
                           {"--shard", "I/N", &shard, "Take only part I of N equal parts"}});
  return own;
}

harness::Suite SuiteOptions::find() const {
  return harness::Shard::parse(shard).select(harness::find_suite(paths));
}

Exit exit_for(const report::Tally& tally) {
  return tally.errors > 0 ? Exit::bad_input : tally.failed > 0 ? Exit::failed : Exit::ok;
}

void check_ending(const fs::path& output, std::string_view ending) {
  if (!formats::has_ending(output, ending)) {
    throw formats::InputError(output, fmt::format("the name of the output must end in {}", ending));
  }
}

void check_output(const fs::path& output, std::string_view kind,
                  std::initializer_list<fs::path> inputs) {
  std::error_code ignored;
  if (!fs::exists(output, ignored)) return;
  for (const std::string_view kept : {".replay", ".golden.csv", ".match", ".toml", ".level", ".tmx",
                                      ".tmj", ".tsx", ".tsj", ".sav", ".bk2", ".vbm"}) {
    if (kept != kind && formats::has_ending(output, kept)) {
      throw formats::InputError(
          output, fmt::format("this would replace a {} file with a {} file; choose another name",
                              kept, kind));
    }
  }
  for (const fs::path& input : inputs) {
    if (fs::equivalent(output, input, ignored)) {
      throw formats::InputError(output, "this command reads it, so choose another file to write");
    }
  }
}

}  // namespace framelock::cli
