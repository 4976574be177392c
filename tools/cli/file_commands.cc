#include <fmt/core.h>

#include <cstdio>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/machines/loader/find_level.h"
#include "tools/verify/report/terminal.h"
#include "tools/verify/verify.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class RunCommand : public Command {
 public:
  Usage usage() override {
    return {
        "run", "Play a replay, and print its trace as CSV", {replay_option(path_), set_.option()}};
  }

  Exit run() override {
    const machines::Playable playable = set_.load_only(path_);
    const verify::Playthrough result = verify::write_trace(
        playable, [](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); });
    std::fflush(stdout);
    const std::string name = printable_path(path_);
    for (const std::string& warning : result.warnings) report::print_warning(warning);
    for (const verify::FailedExpect& failure : result.failed_expects) {
      report::print_error(
          failure.is_always()
              ? fmt::format("{}: always {}", failure.place(), failure.text())
              : fmt::format("{}:{}: expect {}", name, failure.line, failure.text()));
    }
    if (const auto& fault = result.fault) {
      report::print_error(
          fmt::format("{}:{}: {}", name, std::max<std::size_t>(fault->line, 1), fault->text()));
      for (const std::string& line : fault->log) report::print_error("  " + line);
    }
    return result.succeeded() ? Exit::ok : Exit::failed;
  }

 private:
  fs::path path_;
  SetOption set_;
};

class DiffCommand : public Command {
 public:
  Usage usage() override {
    return {"diff",
            "Compare two traces, or any two CSV files",
            {{"A", "", &old_, "The older trace or golden", true},
             {"B", "", &new_, "The newer trace or golden", true}}};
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

class PackCommand : public Command {
 public:
  Usage usage() override {
    return {
        "pack", "Write a level and a tuning as a pack, for your own program to load",
        game_.options_with({{"-o,--output", "F.pack", &output_, "The .pack file to write", true}})};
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

void note_starts(const sim::Level& tiles, const formats::Starts& starts) {
  for (std::size_t seat = 0; seat < starts.size(); ++seat) {
    const auto& start = starts[seat];
    if (start && !formats::is_marked_exactly(tiles, starts, seat)) {
      report::print_note(fmt::format("start {} is at {} {}, which this form cannot mark exactly",
                                     seat + 1, start->x, start->y));
    }
  }
}

class LevelCommand : public Command {
 public:
  Usage usage() override {
    return {
        "level",
        "Print any level in .level form, and say how a map was read",
        {level_option(reference_),
         {"--platformer", "", &is_for_platformer_,
          "Print a map as the platformer model and cores see it, with slopes, coins and so on"}}};
  }

  Exit run() override {
    const formats::LevelFile level = levels::find(reference_).level;
    const std::string plain = formats::format_level(level.view(), level.starts);
    const std::string rich = formats::format_level(level);
    // What is printed of a map must stay a level that every model can play.
    const bool is_rich = is_for_platformer_ || !level.is_map;
    fmt::print("{}", is_rich ? rich : plain);

    for (const std::string& each : level.notes) report::print_note(each);
    note_starts(is_rich ? level.rich_view() : level.view(), level.starts);
    if (level.is_map && !level.starts[0]) report::print_note(level.why_no_start());
    if (!is_rich && rich != plain) {
      report::print_note(
          "the platformer model and cores see more than this; --platformer prints it");
    }
    return Exit::ok;
  }

 private:
  std::string reference_;
  bool is_for_platformer_ = false;
};

}  // namespace

void add_file_commands(Commands& commands) {
  add_commands<RunCommand, DiffCommand, PackCommand, LevelCommand>(commands);
}

}  // namespace framelock::cli
