#include "tools/gba/symbols/rust_names.h"

// Or libiberty declares basename, and differently from the C library.
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace framelock::symbols {

std::optional<std::string> demangle_rust(std::string_view symbol) {
  const std::string stem(symbol.substr(0, symbol.find(".llvm.")));
  const std::unique_ptr<char, decltype(&std::free)> text(rust_demangle(stem.c_str(), 0), std::free);
  return text ? std::optional(with_plain_main(text.get())) : std::nullopt;
}

std::string plain_rust_path(std::string_view demangled) {
  std::string path;
  int hidden_angles = 0;
  for (std::size_t at = demangled.find_first_not_of('<'); at < demangled.size(); ++at) {
    const std::string_view rest = demangled.substr(at);
    if (rest.starts_with("->")) {
      ++at;
    } else if (rest[0] == '<' || (hidden_angles == 0 && rest.starts_with(" as "))) {
      if (hidden_angles++ == 0 && path.ends_with("::")) path.resize(path.size() - 2);
    } else if (rest[0] == '>') {
      hidden_angles = std::max(hidden_angles - 1, 0);
    } else if (hidden_angles == 0) {
      path += rest[0];
    }
  }
  return path;
}

std::string with_plain_main(std::string path) {
  constexpr std::string_view stem = "_agb_main_func_";
  constexpr std::string_view body = "::inner";
  const std::size_t start = path.find(stem);
  if (start == std::string::npos) return path;
  std::size_t end =
      std::min(path.find_first_not_of("0123456789", start + stem.size()), path.size());
  if (std::string_view(path).substr(end).starts_with(body)) end += body.size();
  return path.replace(start, end - start, "main");
}

}  // namespace framelock::symbols
