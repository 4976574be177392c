#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/cli/commands.h"
#include "tools/cli/starter/starter.h"
#include "tools/inspect/first_game_file.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class InitCommand : public Command {
 public:
  Usage usage() override {
    return {"init",
            "Write a starter folder with a CI workflow; by default, for the built-in physics",
            {{"DIR", "", &folder_, "The folder, which is made if need be", true},
             {"--core", "", &is_core_, "Start from a small game in C, to put your own physics in"},
             {"--program", "", &is_program_, "Start from a small game in Python"},
             {"--rom", "FILE", &rom_, "Start from your own ROM, given as its .elf or its .gba"}}};
  }

  Exit run() override {
    if (int{is_core_} + int{is_program_} + int{!rom_.empty()} > 1) {
      throw InputError("give only one of --core, --program and --rom");
    }
    const inspect::GameFileText game_file =
        rom_.empty() ? inspect::GameFileText()
                     : inspect::first_game_file(rom_, folder_ / "game.toml");
    const starter::Files files = is_core_        ? starter::core_files(folder_)
                                 : is_program_   ? starter::program_files()
                                 : !rom_.empty() ? starter::rom_files(rom_, game_file.text)
                                                 : starter::built_in_files();
    for (const fs::path& path : starter::write(folder_, files)) {
      fmt::print("wrote {}\n", printable_path(path));
    }
    for (const std::string& note : game_file.notes) report::print_note(note);
    print_what_the_workflow_lacks();
    fmt::print("{}", next_steps(report::shell_word(folder_)));
    return Exit::ok;
  }

 private:
  void print_what_the_workflow_lacks() const {
    const fs::path top = starter::repository_top(folder_);
    if (!fs::equivalent(top, folder_)) {
      fmt::print("For CI, move the workflow to {}: GitHub looks nowhere else.\n",
                 printable_path(top / starter::workflow_path));
    }
    if (!starter::can_ci_fetch_this_build()) {
      fmt::print("For CI, set FRAMELOCK_URL and FRAMELOCK_REVISION at the top of the workflow.\n");
    }
  }

  std::string next_steps(const std::string& folder) const {
    if (rom_.empty()) {
      return fmt::format("Next: {}framelock verify {}\n",
                         is_core_ ? "make -C " + folder + " && " : "", folder);
    }
    return fmt::format(
        "Next, in {}:\n"
        "  framelock-gba play --game game.toml --record run.replay\n"
        "      start the game, walk and jump, and quit\n"
        "  framelock watches game.toml --moved run.replay --write\n"
        "      finds the player, and adds it to game.toml\n"
        "  framelock bless .\n",
        folder);
  }

  fs::path rom_;
  fs::path folder_;
  bool is_core_ = false;
  bool is_program_ = false;
};

}  // namespace

void add_init_command(Commands& commands) { add_commands<InitCommand>(commands); }

}  // namespace framelock::cli
