#include "tools/gba/symbols/sources.h"

#include <algorithm>
#include <array>
#include <set>

#include "tools/gba/symbols/die.h"

namespace framelock::symbols {
namespace {

bool is_split(const Die& unit) {
  return unit.has_own(DW_AT_dwo_name) || unit.has_own(DW_AT_GNU_dwo_name);
}

// An assembler's unit states no types, and nor does a unit that was compiled with -g1.
bool states_types(const Die& scope) {
  return std::ranges::any_of(scope.children(), [](const Die& child) {
    return child.tag() == DW_TAG_namespace ? states_types(child)
                                           : child.has_own(DW_AT_byte_size) || child.type();
  });
}

}  // namespace

bool is_library_file(std::string_view file, std::string_view build_folder) {
  constexpr auto marks = std::to_array<std::string_view>(
      {"/bn_",          "/hw/3rd_party/", "/libtonc/",     "/tonc_",      "/libgba/",
       "/maxmod/",      "/newlib",        "/libgcc/",      "/libstdc++",  "/include/c++/",
       "/.cargo/",      "/rustc/",        "/rustlib/",     "/devkitpro/", "/src/rustc-",
       "/agb/agb/src/", "/agb-fixnum/",   "/agb-hashmap/", "/usr/lib/",   "/usr/include/",
       "/libseven/",    "/third_party/",  "/vendor/",      "/_deps/",     "/devkitARM/",
       "gba_crt0"});
  const std::string folder = std::string(build_folder) + '/';
  const std::string_view common(file.begin(), std::ranges::mismatch(file, folder).in1);
  const std::size_t shared = common.rfind('/') + 1;
  return std::ranges::any_of(marks, [&](std::string_view mark) {
    const std::size_t at = file.rfind(mark);
    return at != file.npos && at + mark.size() > shared;
  });
}

std::vector<std::filesystem::path> source_files(const DebugFile& file) {
  std::set<std::filesystem::path> files;
  for (const Die& unit : units_of(file.dwarf())) {
    // A build that hides its folder, as with -fdebug-prefix-map, leaves relative paths.
    for (const auto& source : unit.source_files())
      files.insert(file.image().file().parent_path() / source);
  }
  return {files.begin(), files.end()};
}

std::string advice_on_dwarf(const DebugFile& file) {
  const std::vector<Die> units = units_of(file.dwarf());
  if (std::ranges::any_of(units, is_split)) {
    return "has split DWARF, which is not read; build it with -g and without -gsplit-dwarf";
  }
  const bool has_main = file.main().size != 0;
  const bool is_described = std::ranges::any_of(units, [&](const Die& unit) {
    const bool is_own = has_main ? unit.id() == file.code().unit_at(file.main().address).id()
                                 : !file.code().is_library(unit.file());
    return is_own && unit.number(DW_AT_language) != DW_LANG_Mips_Assembler && states_types(unit);
  });
  if (is_described) return "";
  return "has no DWARF for the game's own code; add -g to the compiler's flags (in Cargo, debug = "
         "true), and rebuild all of it";
}

}  // namespace framelock::symbols
