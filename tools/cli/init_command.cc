#include <fmt/core.h>

#include "tools/cli/commands.h"
#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/report/terminal.h"
#include "tools/starter/starter.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class Init : public Command {
 public:
  Usage usage() override {
    return {"init",
            "Write a starter folder that verifies",
            {{"DIR", "", &folder_, "The folder, which is made if need be", true},
             {"--core", "", &is_core_, "Start from a small game in C, to put your own physics in"},
             {"--program", "", &is_program_, "Start from a small game in Python"}}};
  }

  Exit run() override {
    if (is_core_ && is_program_) throw formats::InputError("give --core or --program, not both");
    const starter::Files files = is_core_      ? starter::core_files()
                                 : is_program_ ? starter::program_files()
                                               : starter::built_in_files();
    for (const fs::path& path : starter::write(folder_, files)) {
      fmt::print("wrote {}\n", formats::display(path));
    }
    const std::string folder = report::shell_word(folder_);
    fmt::print("Next: {}framelock verify {}\n", is_core_ ? "make -C " + folder + " && " : "",
               folder);
    return Exit::ok;
  }

 private:
  fs::path folder_;
  bool is_core_ = false;
  bool is_program_ = false;
};

}  // namespace

void add_init_command(Commands& commands) { add_commands<Init>(commands); }

}  // namespace framelock::cli
