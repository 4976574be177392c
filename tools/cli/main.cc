#include "tools/cli/commands.h"

int main(int argc, char** argv) {
  using namespace framelock::cli;
  Program program{"framelock",
                  "Replay a platformer's inputs, and catch every change to its physics"};
  add_suite_commands(program.commands);
  add_review_command(program.commands);
  add_init_command(program.commands);
  add_file_commands(program.commands);
  add_watches_command(program.commands);
  add_view_command(program.commands);
  add_why_command(program.commands);
  add_debug_command(program.commands);
  add_coverage_command(program.commands);
  add_profile_command(program.commands);
  add_tuning_commands(program.commands);
  add_solve_command(program.commands);
  add_repair_command(program.commands);
  add_fuzz_command(program.commands);
  add_replay_commands(program.commands);
  return run_program(program, argc, argv);
}
