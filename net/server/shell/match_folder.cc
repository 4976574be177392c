#include "net/server/shell/match_folder.h"

#include <fmt/chrono.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <ctime>
#include <memory>
#include <stdexcept>

namespace framelock::server {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

void prepare_match_folder(const std::filesystem::path& folder) {
  std::error_code error;
  create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK | X_OK) != 0) error = last_error();
  if (error) {
    throw std::runtime_error(
        fmt::format("{}: cannot keep matches there: {}", folder.string(), error.message()));
  }
}

std::filesystem::path match_path(const std::filesystem::path& folder, std::string_view code) {
  return folder / fmt::format("{:%Y%m%d-%H%M%S}-{}.match", fmt::gmtime(std::time(nullptr)), code);
}

Outside::Append create_match_file(const std::filesystem::path& path) {
  std::FILE* opened = std::fopen(path.c_str(), "wbx");
  if (opened == nullptr) return [error = last_error()](std::string_view) { return error; };
  return [file = std::shared_ptr<std::FILE>(opened, std::fclose)](std::string_view bytes) {
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                         std::fflush(file.get()) == 0;
    return written ? std::error_code{} : last_error();
  };
}

}  // namespace framelock::server
