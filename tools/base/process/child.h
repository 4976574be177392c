#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/base/cleanup.h"

namespace framelock::process {

using Clock = std::chrono::steady_clock;

struct Launch {
  std::vector<std::string> words;  // no shell sees them
  std::filesystem::path folder = {};
  std::vector<std::string> environment = {};  // NAME=VALUE, in place of our own
  std::filesystem::path input = "/dev/null";
  std::optional<int> input_descriptor = {};  // in place of `input`
  bool logs_output = false;                  // its standard output joins its standard error
  bool shows_log = false;                    // its standard error is ours, and `log` stays empty
};

// Ours, without the variables whose names start so.
std::vector<std::string> environment_without(std::span<const std::string_view> prefixes);

// A running program. It and all that it started are killed when this goes.
class Child {
 public:
  // Throws InputError if it cannot be started.
  explicit Child(const Launch& launch);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // Some of its standard output: 0 bytes at the end of that, and nothing if the deadline passes.
  std::optional<std::size_t> read(std::span<char> buffer, Clock::time_point deadline);

  // Whether it has ended by the deadline. Its standard output is not read meanwhile.
  bool wait(Clock::time_point deadline);

  // Once it has ended: empty if all went well, and else such as "exited with code 3".
  std::string failure() const;
  // Once it has ended: the signal that killed it, or 0.
  int fatal_signal() const;

  pid_t id() const { return id_; }

  // The end of its standard error.
  const std::string& log() const { return log_; }

 private:
  class Pipe {
   public:
    Pipe();
    ~Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    void close(std::size_t end);

    std::array<int, 2> ends{-1, -1};  // ours, and the child's
  };

  bool has_ended();
  // Takes in its standard error for a moment. True if its standard output can be read.
  bool listen(bool wants_output, std::chrono::microseconds patience);

  Pipe output_;
  Pipe errors_;
  pid_t id_ = 0;
  std::optional<Cleanup> cleanup_;
  std::optional<std::pair<int, int>> ending_;  // a CLD_ code, and the exit code or signal
  std::string log_;
};

}  // namespace framelock::process
