#include <fmt/core.h>

#include <cstdio>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/verify/report/terminal.h"
#include "tools/verify/verify.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class RunCommand : public Command {
 public:
  Usage usage() override {
    return {"run",
            "Print a replay's trace",
            {{"REPLAY", "", &path_, "A .replay or .match file", true}, set_.option()}};
  }

  Exit run() override {
    const machines::Playable playable = set_.loader().load(path_);
    set_.check_all_were_used();
    const verify::Playthrough result = verify::write_trace(
        playable, [](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); });
    std::fflush(stdout);
    const std::string name = printable_path(path_);
    for (const std::string& warning : result.warnings) report::print_warning(warning);
    for (const verify::FailedExpect& failure : result.failed_expects) {
      report::print_error(fmt::format("{}:{}: expect {}", name, failure.line, failure.text()));
    }
    if (const auto& fault = result.fault) {
      report::print_error(
          fmt::format("{}:{}: {}", name, std::max<std::size_t>(fault->line, 1), fault->text()));
      for (const std::string& line : fault->log) report::print_error("  " + line);
    }
    return result.is_sound() ? Exit::ok : Exit::failed;
  }

 private:
  fs::path path_;
  SetOption set_;
};

class Diff : public Command {
 public:
  Usage usage() override {
    return {"diff",
            "Compare two traces, or any two CSV files",
            {{"A", "", &old_, "The older trace or golden", true},
             {"B", "", &new_, "The newer one", true}}};
  }

  Exit run() override {
    const verify::Comparison comparison = verify::diff(old_, new_);
    if (const std::string columns = report::unchecked_columns(comparison); !columns.empty()) {
      fmt::print("note: not checked, as they are not in both: {}\n", columns);
    }
    if (!comparison.divergence) {
      fmt::print("the traces agree over {}\n",
                 counted(static_cast<std::size_t>(comparison.new_frames), "frame"));
      return Exit::ok;
    }
    report::print_failure(
        fmt::format("{} (A) and {} (B)", printable_path(old_), printable_path(new_)),
        report::explain(comparison, "A", "B"));
    return Exit::failed;
  }

 private:
  fs::path old_;
  fs::path new_;
};

class WritePack : public Command {
 public:
  Usage usage() override {
    return {"pack", "Write a level and a tuning as a pack, for your own program to load",
            game_.options_with({{"-o,--output", "F.pack", &output_, "The pack to write", true}})};
  }

  Exit run() override {
    const formats::Scenario scenario = game_.load();
    if (!scenario.pack) throw InputError("a pack holds only built-in physics");
    game_.open(scenario);
    check_output(output_, ".pack");
    write_file(output_, scenario.pack->bytes());
    return Exit::ok;
  }

 private:
  ScenarioOptions game_;
  fs::path output_;
};

}  // namespace

void add_file_commands(Commands& commands) { add_commands<RunCommand, Diff, WritePack>(commands); }

}  // namespace framelock::cli
