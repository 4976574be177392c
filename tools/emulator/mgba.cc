#include "tools/emulator/mgba.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "tools/formats/error.h"

namespace framelock::emulator {
namespace {

// Its structs, which this folder reaches into, change with the minor version.
constexpr const char* library_name = "libmgba.so.0.10";

void* found(void* result) {
  if (result != nullptr) return result;
  throw formats::InputError(
      fmt::format("playing a ROM needs libmgba 0.10 ({}); install it: on Debian or Ubuntu, sudo "
                  "apt-get install libmgba0.10",
                  dlerror()));
}

Mgba load_mgba() {
  void* library = found(dlopen(library_name, RTLD_LAZY | RTLD_LOCAL));
  Mgba table{};
#define FRAMELOCK_LOAD(name) \
  table.name = reinterpret_cast<decltype(table.name)>(found(dlsym(library, #name)));
  FRAMELOCK_MGBA_SYMBOLS(FRAMELOCK_LOAD)
#undef FRAMELOCK_LOAD
  return table;
}

}  // namespace

const Mgba& mgba() {
  static const Mgba table = load_mgba();
  return table;
}

}  // namespace framelock::emulator
