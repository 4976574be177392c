#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "tools/inspect/suite/rom_suite.h"
#include "tools/observe/source_tree.h"

namespace framelock::inspect {

// How many of some things are run.
struct Share {
  void add(bool is_run) {
    run += is_run ? 1 : 0;
    ++all;
  }

  // Returns text such as "99.9%", rounded down, or "-" if there is nothing to run.
  std::string percent() const;
  bool is_under(double least_percent) const;

  std::size_t run = 0;
  std::size_t all = 0;
};

// What a suite runs of its ROMs' sources. A file that several builds share is one file.
struct Coverage {
  // A replay, or what comes before replays.
  struct Play {
    enum class Kind : std::uint8_t { start_up, setup, replay };

    // Returns text that is safe to print, such as "the set-up title.replay".
    std::string name() const;

    Kind kind = Kind::replay;
    std::filesystem::path path = {};
    int player_count = 1;
  };

  // The first time that a play runs something.
  struct Visit {
    std::uint32_t play = 0;
    std::uint32_t frame = 0;  // 0 before the trace
    std::uint8_t seat = 0;

    auto operator<=>(const Visit&) const = default;
  };

  // An instruction that jumps on a condition has two ways.
  struct Branch {
    bool has_jumped = false;
    bool has_gone_on = false;
  };

  struct Line {
    std::vector<Visit> visits;  // by play
    std::vector<Branch> branches;
  };

  struct Function {
    std::string name;
    std::vector<Visit> visits = {};
  };

  struct Totals {
    Share lines;
    Share branches;  // counted by their ways
    Share functions;
    std::size_t setup_lines = 0;  // which are run, but by no replay
  };

  struct File {
    std::string built_name;              // as `sources` takes it
    const observe::SourceTree* sources;  // of the suite
    std::map<int, Line> lines = {};
    std::map<int, Function> functions = {};  // by the lines that name them
  };

  static Coverage of(const RomSuite& suite, const PlayOptions& options, bool with_libraries);

  // Forgets that file, or those under that folder. Returns false if there are none.
  bool exclude(const std::filesystem::path& place);

  Totals totals() const;
  Totals totals(const File& file) const;
  std::size_t replay_count() const;
  bool has_replay(std::span<const Visit> visits) const;

  std::vector<Play> plays;            // with the replays last
  std::map<std::string, File> files;  // by path, as SourceTree gives it
  std::vector<RomSuite::Trouble> troubles;

 private:
  void add_to(Totals& totals, const File& file) const;
};

}  // namespace framelock::inspect
