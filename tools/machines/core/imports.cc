#include "tools/machines/core/imports.h"

#include <algorithm>

#include "tools/base/text.h"

namespace framelock::machines {
namespace {

// Each also stands for its forms for float and long double.
constexpr std::string_view mathematics =
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh exp exp2 expm1 fabs fdim "
    "floor fma fmax fmin fmod frexp hypot ldexp llrint llround log log10 log1p log2 lrint lround "
    "modf nearbyint nextafter pow remainder rint round scalbn sin sincos sinh sqrt tan tanh trunc";

constexpr std::string_view pure_functions =
    "abs labs llabs div ldiv atoi bcmp bsearch qsort memchr memcmp memcpy memmove memset strcat "
    "strchr strcmp strcpy strlen strncmp strncpy strrchr strstr snprintf sprintf vsnprintf rand_r";

constexpr std::string_view printing =
    "fflush fprintf fputc fputs fwrite printf putc putchar puts stderr stdout vfprintf vprintf";

// These end the process, or a compiler calls them unasked. With no `new`, `delete` has nothing to
// free.
constexpr std::string_view runtime_prefixes =
    "abort exit __assert_fail __stack_chk_ __gmon_start__ _ITM_ __tls_get_addr __cxa_atexit "
    "__cxa_finalize __cxa_guard_ __cxa_pure_virtual __gxx_personality_ _Unwind_Resume _ZdlPv "
    "_ZTVN10__cxxabiv1 _ZNSt8ios_base4Init _ZSt21ios_base_library_init _ZSt9terminate";

bool is_listed(std::string_view symbol, std::string_view list) {
  return std::ranges::count(split(list, ' '), symbol) != 0;
}

// _FORTIFY_SOURCE calls __memcpy_chk for memcpy.
std::string_view unfortified(std::string_view symbol) {
  const bool is_fortified = symbol.starts_with("__") && symbol.ends_with("_chk");
  return is_fortified ? symbol.substr(2, symbol.size() - 6) : symbol;
}

}  // namespace

bool is_rand(std::string_view symbol) { return is_listed(symbol, "rand random srand srandom"); }

bool leaves_no_state(std::string_view symbol) {
  const std::string_view name = unfortified(symbol);
  const bool has_precision = name.ends_with('f') || name.ends_with('l');
  return is_rand(name) || is_listed(name, pure_functions) || is_listed(name, printing) ||
         is_listed(name, mathematics) ||
         (has_precision && is_listed(name.substr(0, name.size() - 1), mathematics)) ||
         std::ranges::any_of(split(runtime_prefixes, ' '),
                             [&](std::string_view prefix) { return name.starts_with(prefix); });
}

}  // namespace framelock::machines
