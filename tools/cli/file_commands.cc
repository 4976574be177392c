#include <fmt/core.h>

#include <cstdio>

#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/formats/file.h"
#include "tools/formats/load_replay.h"
#include "tools/formats/text.h"
#include "tools/harness/starter.h"
#include "tools/harness/verify.h"
#include "tools/levels/built_in.h"
#include "tools/report/terminal.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class Init : public Command {
 public:
  Usage usage() override {
    return {"init",
            "Write a starter folder that verifies",
            {{"DIR", "", &folder_, "The folder, which is made if need be", true}}};
  }

  Exit run() override {
    for (const fs::path& path : harness::write_starter(folder_)) {
      fmt::print("wrote {}\n", formats::display(path));
    }
    fmt::print("Next: framelock verify {}\n", report::shell_word(folder_));
    return Exit::ok;
  }

 private:
  fs::path folder_;
};

class Run : public Command {
 public:
  Usage usage() override {
    return {"run",
            "Print a replay's trace",
            {{"REPLAY", "", &path_, "A .replay or .match file", true}, set_.option()}};
  }

  Exit run() override {
    const formats::Replay replay = formats::load_replay(path_, set_.overrides());
    set_.warn_if_unused(replay.game.rules().tuning);
    const harness::Playthrough result = harness::write_trace(
        replay, [](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); });
    for (const harness::FailedExpect& failure : result.failed_expects) {
      report::print_error(fmt::format("{}:{}: expect {}", formats::display(path_),
                                      failure.expect.line, failure.text()));
    }
    return result.failed_expects.empty() ? Exit::ok : Exit::failed;
  }

 private:
  fs::path path_;
  SetOption set_;
};

class Diff : public Command {
 public:
  Usage usage() override {
    return {"diff",
            "Compare two traces",
            {{"A", "", &old_, "The older trace or golden", true},
             {"B", "", &new_, "The newer one", true}}};
  }

  Exit run() override {
    const harness::Comparison comparison = harness::diff(old_, new_);
    if (const std::string columns = report::unchecked_columns(comparison); !columns.empty()) {
      fmt::print("note: not checked, as they are not in both: {}\n", columns);
    }
    if (!comparison.divergence) {
      fmt::print("the traces agree over {}\n",
                 formats::counted(static_cast<std::size_t>(comparison.new_frames), "frame"));
      return Exit::ok;
    }
    report::print_failure(
        fmt::format("{} (A) and {} (B)", formats::display(old_), formats::display(new_)),
        report::explain(comparison, "A", "B"));
    return Exit::failed;
  }

 private:
  fs::path old_;
  fs::path new_;
};

class PrintLevel : public Command {
 public:
  Usage usage() override {
    return {"level", "Print any level in .level form", {level_option(reference_)}};
  }

  Exit run() override {
    const formats::LevelFile level = levels::find(reference_).level;
    fmt::print("{}", formats::format_level(level.view(), level.starts));
    for (std::size_t seat = 0; seat < level.starts.size(); ++seat) {
      const auto& start = level.starts[seat];
      if (start && !formats::is_marked_exactly(level.view(), level.starts, seat)) {
        report::print_error(
            fmt::format("note: start {} is at {} {}, which this form cannot mark exactly", seat + 1,
                        start->x, start->y));
      }
    }
    return Exit::ok;
  }

 private:
  std::string reference_;
};

class WritePack : public Command {
 public:
  Usage usage() override {
    return {"pack", "Write a level and a tuning as a pack, for your own program to load",
            game_.options_with({{"-o,--output", "F.pack", &output_, "The pack to write", true}})};
  }

  Exit run() override {
    const formats::ReplayDraft draft = game_.load();
    check_output(output_, ".pack", {draft.level_path, draft.tuning_path});
    formats::write_file(output_, draft.game.bytes());
    return Exit::ok;
  }

 private:
  GameOptions game_;
  fs::path output_;
};

}  // namespace

void add_file_commands(Commands& commands) {
  add_commands<Init, Run, Diff, PrintLevel, WritePack>(commands);
}

}  // namespace framelock::cli
