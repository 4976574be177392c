#include "tools/gba/symbols/libdw.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "tools/base/error.h"

namespace framelock::symbols {
namespace {

void* loaded(void* result) {
  if (result != nullptr) return result;
  throw InputError(
      fmt::format("reading an ELF needs libdw and libelf ({}); install elfutils' libraries: on "
                  "Debian or Ubuntu, sudo apt-get install libdw1",
                  dlerror()));
}

Libdw load_libdw() {
  // A search through this handle also covers libelf.so.1, on which libdw depends.
  void* library = loaded(dlopen("libdw.so.1", RTLD_NOW | RTLD_LOCAL));
  Libdw table{};
#define FRAMELOCK_LOAD(name) \
  table.name = reinterpret_cast<decltype(table.name)>(loaded(dlsym(library, #name)));
  FRAMELOCK_LIBDW_FUNCTIONS(FRAMELOCK_LOAD)
#undef FRAMELOCK_LOAD
  table.elf_version(EV_CURRENT);
  return table;
}

}  // namespace

const Libdw& libdw() {
  static const Libdw table = load_libdw();
  return table;
}

}  // namespace framelock::symbols
