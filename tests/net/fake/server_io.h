#pragma once

#include <cerrno>
#include <map>
#include <string>
#include <vector>

#include "net/server/server_io.h"
#include "tests/net/fake/random.h"

namespace framelock::testing {

// The server's disk, log and randomness, in memory. What it sends is left to the test.
class FakeServerIo : public server::ServerIo {
 public:
  Append open_match(std::string_view name, OnFailure on_failure) override {
    return [this, &file = matches[std::string(name)], on_failure, has_failed = false](
               const std::string& bytes, std::uint32_t after_frame) mutable {
      if (has_failed) return;
      has_failed = bytes.size() > free_bytes;
      if (has_failed) return on_failure(after_frame, {ENOSPC, std::generic_category()});
      file += bytes;
      free_bytes -= bytes.size();
    };
  }

  Condition when_written() override {
    return [this] { return !is_disk_stalled; };
  }

  std::string random(std::size_t count) override {
    std::string bytes(count, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random_.between(0, 255));
    return secrets.emplace_back(bytes);
  }

  void log(server::Severity, std::string_view line) override { (logged += line) += '\n'; }

  std::map<std::string, std::string> matches;  // by name
  std::vector<std::string> secrets;            // all that `random` has returned
  bool is_disk_stalled = false;
  std::size_t free_bytes = std::string::npos;
  std::string logged;

 private:
  Random random_{7};
};

}  // namespace framelock::testing
