#include "tools/cli/commands.h"
#include "tools/cli/import/import_command.h"
#include "tools/cli/search/commands.h"

int main(int argc, char** argv) {
  using namespace framelock::cli;
  Program program{"framelock",
                  "Replay a platformer's inputs, and catch every change to its physics"};
  add_suite_commands(program.commands);
  add_review_command(program.commands);
  add_init_command(program.commands);
  add_file_commands(program.commands);
  add_level_command(program.commands);
  add_watches_command(program.commands);
  add_workbench_commands(program.commands);
  add_import_command(program.commands);
  return run_program(program, argc, argv);
}
