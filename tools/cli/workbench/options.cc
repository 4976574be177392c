#include "tools/cli/workbench/options.h"

#include "tools/formats/error.h"

namespace framelock::cli {
namespace fs = std::filesystem;

Option jobs_option(int& jobs) {
  return {"-j,--jobs", "N", &jobs, "Threads to use; by default, one for each core", false, 1, 1024};
}

std::vector<Option> GameOptions::options_with(std::vector<Option> own) {
  own.insert(own.begin(),
             {{"LEVEL", "", &level_, "A .level file, or a Tiled map", true},
              {"--tuning", "TUNING", &tuning_, "A built-in name or a file; by default, friction"},
              set_.option()});
  return own;
}

formats::ReplayDraft GameOptions::load() const {
  const formats::LevelFile level = formats::load_level(level_);
  const formats::NamedTuning tuning = formats::load_tuning(tuning_, set_.overrides());
  set_.warn_if_unused(tuning.tuning);
  return {.game = formats::Game(level, tuning), .level_path = level_, .tuning_path = tuning.path};
}

Option TimeLimit::option() {
  return {"--time-limit", "SECONDS", &seconds_, "Give up after this long; by default, 20"};
}

double TimeLimit::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

void check_output(const fs::path& output, std::initializer_list<fs::path> inputs) {
  for (const fs::path& input : inputs) {
    if (std::error_code ignored; fs::equivalent(output, input, ignored)) {
      throw formats::InputError(output, "this command reads it, so choose another file to write");
    }
  }
}

}  // namespace framelock::cli
