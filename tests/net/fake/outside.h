#pragma once

#include <cerrno>
#include <map>
#include <string>

#include "net/server/outside.h"
#include "tests/net/fake/dice.h"

namespace framelock::testing {

// The server's disk, log and randomness, in memory. What it sends is left to the test.
class FakeOutside : public server::Outside {
 public:
  Append open_match(std::string_view code) override {
    return [this, &file = matches[std::string(code)]](std::string_view bytes) {
      const std::string_view fits = bytes.substr(0, free_bytes);
      file += fits;
      free_bytes -= fits.size();
      return fits == bytes ? std::error_code{} : std::error_code{ENOSPC, std::generic_category()};
    };
  }

  std::string random(std::size_t count) override {
    std::string bytes(count, '\0');
    for (char& byte : bytes) byte = static_cast<char>(dice_.between(0, 255));
    return bytes;
  }

  void log(server::Severity, std::string_view line) override { (logged += line) += '\n'; }

  std::map<std::string, std::string> matches;  // by room code
  std::size_t free_bytes = std::string::npos;
  std::string logged;

 private:
  Dice dice_{7};
};

}  // namespace framelock::testing
