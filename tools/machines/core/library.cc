#include "tools/machines/core/library.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstring>

#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/provenance.h"

namespace framelock::machines {
namespace fs = std::filesystem;
using formats::InputError;
namespace {

constexpr std::size_t max_library_bytes = std::size_t{256} << 20;

std::string read_library(const fs::path& path) {
  if (std::error_code ignored; !fs::exists(path, ignored)) {
    throw InputError(path, "there is no such library; build it first");
  }
  std::string image = formats::read_file(path, max_library_bytes);
  // The loader would map what is missing, and crash on it. The table of sections comes last.
  ElfW(Ehdr) header{};
  std::memcpy(&header, image.data(), std::min(sizeof header, image.size()));
  if (!image.starts_with(ELFMAG) || header.e_ident[EI_CLASS] != ELFCLASS64) {
    throw InputError(path,
                     "this is no shared library for this computer; build it with "
                     "cc -shared -fPIC");
  }
  if (header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize > image.size()) {
    throw InputError(path, "the library is cut short; build it again");
  }
  return image;
}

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

LibraryCopy::LibraryCopy(std::string_view image, const fs::path& path)
    : handle_(load_privately(image, path)),
      core_(static_cast<const FramelockCore*>(dlsym(handle_.get(), "framelock_core"))) {
  if (core_ == nullptr) {
    throw InputError(path, "it does not define framelock_core; see framelock_core.h");
  }
  find_segments();
  pristine_ = globals();
}

void LibraryCopy::find_segments() {
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t, void* context) {
        auto& copy = *static_cast<LibraryCopy*>(context);
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        const auto* const base = reinterpret_cast<const std::byte*>(info->dlpi_addr);
        copy.writable_.clear();
        for (const ElfW(Phdr) & segment : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
          if (segment.p_type != PT_LOAD) continue;
          copy.memory_ = {base, segment.p_vaddr + segment.p_memsz};
          if ((segment.p_flags & PF_W) != 0)
            copy.writable_.push_back(copy.memory_.last(segment.p_memsz));
        }
        const auto offset = reinterpret_cast<std::uintptr_t>(copy.core_) - info->dlpi_addr;
        return offset < copy.memory_.size() && info->dlpi_addr != 0 ? 1 : 0;
      },
      this);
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

Library::Library(fs::path path)
    : path_(std::move(path)),
      image_(read_library(path_)),
      digest_(formats::digest_of(image_)),
      first_(image_, path_) {}

std::unique_ptr<LibraryCopy> Library::borrow() {
  {
    const std::lock_guard lock(mutex_);
    if (!spare_.empty()) {
      std::unique_ptr<LibraryCopy> copy = std::move(spare_.back());
      spare_.pop_back();
      return copy;
    }
  }
  return std::make_unique<LibraryCopy>(image_, path_);
}

void Library::give_back(std::unique_ptr<LibraryCopy> copy) {
  if (!copy->is_untouched()) return;
  const std::lock_guard lock(mutex_);
  spare_.push_back(std::move(copy));
}

}  // namespace framelock::machines
