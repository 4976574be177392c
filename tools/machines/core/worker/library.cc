#include "tools/machines/core/worker/library.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

// The ABI reaches a library's thread-local block through this, and makes the block on first use.
extern "C" void* __tls_get_addr(std::size_t* module_and_offset);

namespace framelock::machines::worker {
namespace {

std::runtime_error load_error(std::string_view path) {
  std::string_view reason = dlerror();
  if (reason.starts_with(path)) reason.remove_prefix(std::min(path.size() + 2, reason.size()));
  return std::runtime_error("cannot be loaded: " + std::string(reason));
}

dl_phdr_info loaded_object(void* handle) {
  const link_map* map = nullptr;
  dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map));
  dl_phdr_info object{.dlpi_addr = map->l_addr};
  dl_iterate_phdr(
      [](dl_phdr_info* each, std::size_t, void* context) {
        auto& wanted = *static_cast<dl_phdr_info*>(context);
        if (each->dlpi_addr == wanted.dlpi_addr) wanted = *each;
        return 0;
      },
      &object);
  return object;
}

}  // namespace

Library::Library(const char* path) : handle_(dlopen(path, RTLD_NOW)) {
  if (handle_ == nullptr) throw load_error(path);
  core_ = static_cast<const FramelockCore*>(find("framelock_core"));
  if (core_ == nullptr) {
    throw std::runtime_error("it does not define framelock_core; see framelock_core.h");
  }
  find_regions();
}

void* Library::find(const char* symbol) const { return dlsym(handle_, symbol); }

void Library::find_regions() {
  const dl_phdr_info object = loaded_object(handle_);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  auto* const base = reinterpret_cast<std::uint8_t*>(object.dlpi_addr);
  const std::span segments(object.dlpi_phdr, object.dlpi_phnum);
  // The loader makes this part read-only once it has filled it in. It opens a writable segment.
  const auto constants = std::ranges::find(segments, PT_GNU_RELRO, &Elf64_Phdr::p_type);
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type == PT_TLS) {
      std::array<std::size_t, 2> block{object.dlpi_tls_modid, 0};
      globals_.emplace_back(static_cast<std::uint8_t*>(__tls_get_addr(block.data())),
                            segment.p_memsz);
    }
    if (segment.p_type != PT_LOAD) continue;
    const std::size_t end = segment.p_vaddr + segment.p_memsz;
    const bool has_constants =
        constants != segments.end() && constants->p_vaddr - segment.p_vaddr < segment.p_memsz;
    const std::size_t begin =
        has_constants ? constants->p_vaddr + constants->p_memsz : segment.p_vaddr;
    if ((segment.p_flags & PF_W) != 0 && begin < end)
      globals_.emplace_back(base + begin, end - begin);
    image_ = {base, end};
  }
}

}  // namespace framelock::machines::worker
