#pragma once

#include <cstdio>
#include <string_view>

namespace framelock::cli {

// Standard output, for a result that another program reads. While this exists, whatever else is
// printed there, as by a core's printf, goes to standard error.
class ResultStream {
 public:
  ResultStream();
  ~ResultStream();
  ResultStream(const ResultStream&) = delete;
  ResultStream& operator=(const ResultStream&) = delete;

  void write(std::string_view text) { std::fwrite(text.data(), 1, text.size(), file_); }

  // Throws if any of it could not be written.
  void finish();

 private:
  std::FILE* file_;
};

}  // namespace framelock::cli
