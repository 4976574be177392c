#include "tools/machines/core/library.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstring>

#include "tools/formats/error.h"
#include "tools/machines/core/guard.h"

namespace framelock::machines {
namespace fs = std::filesystem;
using formats::InputError;
namespace {

// The loader takes a name that it has seen for the same library, and descriptors' numbers come
// round again. So a count is spelt into the path, in steps that lead nowhere.
std::string unique_path_of(int descriptor) {
  static std::atomic<std::uint64_t> count = 0;
  std::string path = "/proc/self/fd/";
  for (std::uint64_t bits = ++count; bits > 0; bits /= 2) path += bits % 2 == 0 ? "./" : ".//";
  return path + std::to_string(descriptor);
}

[[noreturn]] void refuse_library(const fs::path& path, std::string_view reason) {
  const std::size_t name_end = reason.starts_with('/') ? reason.find(": ") : std::string_view::npos;
  if (name_end != std::string_view::npos) reason.remove_prefix(name_end + 2);
  throw InputError(path, fmt::format("cannot be loaded: {}", reason));
}

void* load_privately(std::string_view image, const fs::path& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      fdopen(memfd_create("core", MFD_CLOEXEC), "w"), std::fclose);
  if (!file || std::fwrite(image.data(), image.size(), 1, file.get()) != 1 ||
      std::fflush(file.get()) != 0) {
    refuse_library(path, std::strerror(errno));
  }
  void* const handle = dlopen(unique_path_of(fileno(file.get())).c_str(), RTLD_NOW);
  if (handle == nullptr) refuse_library(path, dlerror());
  return handle;
}

}  // namespace

void LibraryCopy::Unload::operator()(void* handle) const { dlclose(handle); }

LibraryCopy::LibraryCopy(const LibraryImage& image)
    : handle_(load_privately(image.bytes, image.path)),
      core_(static_cast<const FramelockCore*>(dlsym(handle_.get(), "framelock_core"))) {
  find_segments(image);
  run_constructors(image);
  if (core_ == nullptr) {
    throw InputError(image.path, "it does not define framelock_core; see framelock_core.h");
  }
  pristine_ = globals();
}

void LibraryCopy::find_segments(const LibraryImage& image) {
  const link_map* map = nullptr;
  dlinfo(handle_.get(), RTLD_DI_LINKMAP, static_cast<void*>(&map));
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* const base = reinterpret_cast<const std::byte*>(map->l_addr);
  for (const LibraryImage::Segment& segment : image.segments) {
    memory_ = {base, segment.offset + segment.size};
    if (segment.is_writable) writable_.push_back(memory_.last(segment.size));
  }
}

void LibraryCopy::run_constructors(const LibraryImage& image) {
  using Constructor = void (*)(int argc, char** argv, char** environment);
  const std::span constructors(
      reinterpret_cast<const Constructor*>(memory_.data() + image.constructors_offset),
      image.constructor_count);
  static char* no_arguments = nullptr;
  Guard guard(memory_);
  const bool has_survived = guard.survives([&] {
    for (const Constructor construct : constructors) construct(0, &no_arguments, environ);
  });
  if (!has_survived) refuse_library(image.path, fmt::format("it {}", guard.mishap()));
}

std::vector<std::byte> LibraryCopy::globals() const {
  std::vector<std::byte> bytes;
  for (const auto segment : writable_) bytes.insert(bytes.end(), segment.begin(), segment.end());
  return bytes;
}

bool LibraryCopy::has_globals(std::span<const std::byte> earlier) const {
  for (const auto segment : writable_) {
    if (std::memcmp(segment.data(), earlier.data(), segment.size()) != 0) return false;
    earlier = earlier.subspan(segment.size());
  }
  return true;
}

Library::Library(fs::path path) : image_(std::move(path)), first_(image_) {}

std::unique_ptr<LibraryCopy> Library::borrow() {
  {
    const std::lock_guard lock(mutex_);
    if (!spare_.empty()) {
      std::unique_ptr<LibraryCopy> copy = std::move(spare_.back());
      spare_.pop_back();
      return copy;
    }
  }
  return std::make_unique<LibraryCopy>(image_);
}

void Library::give_back(std::unique_ptr<LibraryCopy> copy) {
  if (!copy->is_untouched()) return;
  const std::lock_guard lock(mutex_);
  spare_.push_back(std::move(copy));
}

}  // namespace framelock::machines
