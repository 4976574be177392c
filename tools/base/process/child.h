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

// Returns our environment without the variables that start with one of `prefixes`.
std::vector<std::string> environment_without(std::span<const std::string_view> prefixes);

// Runs a program. The destructor kills it and everything that it started.
class Child {
 public:
  // Throws InputError if it cannot be started.
  explicit Child(const Launch& launch);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // Reads some standard output. Returns 0 at its end, and nullopt if the deadline passes.
  std::optional<std::size_t> read(std::span<char> buffer, Clock::time_point deadline);

  // Returns whether the child ends by the deadline. Its standard output is not read meanwhile.
  bool wait(Clock::time_point deadline);

  // These need the child to have ended. The first returns "" on success, and else text such as
  // "exited with code 3". The second returns the signal that killed it, or 0.
  std::string failure() const;
  int fatal_signal() const;

  pid_t id() const { return id_; }

  // Returns the last part of the child's standard error.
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
  // Collects standard error for up to `timeout`. Returns whether standard output can be read.
  bool poll_pipes(bool wants_output, std::chrono::microseconds timeout);

  Pipe output_;
  Pipe errors_;
  pid_t id_ = 0;
  std::optional<Cleanup> cleanup_;
  std::optional<std::pair<int, int>> ending_;  // a CLD_ code, and the exit code or signal
  std::string log_;
};

}  // namespace framelock::process
