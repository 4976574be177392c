#include "tools/cli/result_stream.h"

#include <fcntl.h>
#include <unistd.h>

#include "tools/formats/error.h"

namespace framelock::cli {
namespace {

[[noreturn]] void fail_to_write() {
  throw formats::InputError("standard output cannot be written");
}

}  // namespace

ResultStream::ResultStream()
    : file_(fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w")) {
  if (file_ == nullptr) fail_to_write();
  std::fflush(stdout);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

ResultStream::~ResultStream() {
  std::fflush(stdout);
  dup2(fileno(file_), STDOUT_FILENO);
  std::fclose(file_);
}

void ResultStream::finish() {
  if (std::fflush(file_) != 0 || std::ferror(file_) != 0) fail_to_write();
}

}  // namespace framelock::cli
