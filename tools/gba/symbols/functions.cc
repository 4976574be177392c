#include "tools/gba/symbols/functions.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/gba/symbols/names.h"
#include "tools/gba/symbols/rust_names.h"

namespace framelock::symbols {
namespace {

constexpr std::string_view how_to_prevent_inlining =
    "mark it __attribute__((noinline)), or #[inline(never)] in Rust, or choose another function";

bool has_mark(const Symbol& symbol, std::string_view mark) {
  return symbol.linker_name.find(mark) != std::string_view::npos;
}

// Rust's DWARF names each copy of a generic function with its arguments.
std::vector<Instance> instances_named(const DebugIndex& index, std::string_view name) {
  const std::string plain = without_signature(name);
  const std::string_view own = last_scopes(plain, 1);
  std::vector<Instance> found;
  for (auto entry = index.functions().lower_bound(own);
       entry != index.functions().end() && entry->first.starts_with(own); ++entry) {
    for (const Instance& one : entry->second) {
      const std::string qualified = index.qualified_name(one.die);
      if (ends_with_scopes(is_rust(one.die) ? plain_rust_path(qualified) : qualified, plain)) {
        found.push_back(one);
      }
    }
  }
  return found;
}

bool begins_at(const Instance& instance, std::uint32_t address) {
  return instance.die.tag() == DW_TAG_subprogram &&
         std::ranges::count(instance.die.ranges(), address, &CodeRange::low) > 0;
}

std::vector<Symbol> entry_symbols(const ElfImage& image, const std::vector<Instance>& instances,
                                  std::string_view name) {
  std::vector<Symbol> symbols = image.symbols_named(name);
  if (symbols.empty() && !name.ends_with(')')) {
    // An exported function's symbol need not be its name.
    for (const Symbol& symbol : image.symbols()) {
      const auto begins = [&](const Instance& one) { return begins_at(one, symbol.address); };
      if (symbol.is_function && std::ranges::any_of(instances, begins)) symbols.push_back(symbol);
    }
  }
  // A split-off part is entered from within the function, if at all.
  std::erase_if(symbols, [&](const Symbol& one) {
    return (!one.is_function && one.size != 0) || has_mark(one, ".part.") || has_mark(one, ".cold");
  });
  return symbols;
}

void check_one_function(const std::vector<Symbol>& symbols, std::string_view name) {
  std::set<std::string> signatures;
  std::vector<std::string_view> originals;
  for (const Symbol& symbol : symbols) {
    // The copies of a generic Rust function all count as that function.
    const bool is_from_rust = demangle_rust(symbol.linker_name).has_value();
    signatures.insert(is_from_rust ? plain_name(symbol.linker_name) : demangle(symbol.linker_name));
    if (!is_from_rust && !has_mark(symbol, ".constprop") && !has_mark(symbol, ".isra")) {
      originals.push_back(symbol.linker_name);
    }
  }
  if (signatures.size() > 1) {
    throw InputError(fmt::format("the function {} is ambiguous; write one of {}", quote(name),
                                 fmt::join(signatures, ", ")));
  }
  if (originals.size() > 1) {
    throw InputError(
        fmt::format("the function {} is ambiguous: {} files each have their own; rename one",
                    quote(name), originals.size()));
  }
}

bool is_same_function(const Die& a, const Die& b) {
  const bool is_named_alike =
      is_rust(a) ? plain_rust_path(a.name()) == plain_rust_path(b.name()) : a.name() == b.name();
  return is_named_alike && a.line() == b.line() && a.file() == b.file();
}

void check_never_inlined(const DebugIndex& index, const std::vector<Instance>& instances,
                         std::uint32_t entry, std::string_view name) {
  const auto own =
      std::ranges::find_if(instances, [&](const Instance& one) { return begins_at(one, entry); });
  if (own == instances.end()) return;
  for (const Instance& other : instances) {
    if (other.die.tag() != DW_TAG_inlined_subroutine || !other.function) continue;
    if (!is_same_function(other.die, own->die) || is_same_function(other.function, own->die))
      continue;
    throw InputError(
        fmt::format("the function {} is inlined in {}, so some calls never reach its entry; {}",
                    quote(name), index.qualified_name(other.function), how_to_prevent_inlining));
  }
}

[[noreturn]] void refuse_missing(const ElfImage& image, bool is_in_dwarf, std::string_view name) {
  if (is_in_dwarf) {
    throw InputError(fmt::format("the function {} was inlined away or is never called; {}",
                                 quote(name), how_to_prevent_inlining));
  }
  std::vector<std::string> names;
  for (const Symbol& symbol : image.symbols()) {
    if (!symbol.is_function) continue;
    names.push_back(name.ends_with(')') ? demangle(symbol.linker_name)
                                        : plain_name(symbol.linker_name));
  }
  throw InputError(fmt::format(
      "has no function {}; {}", quote(name),
      nearest_name(name, names, fmt::format("if it was inlined, {}", how_to_prevent_inlining))));
}

}  // namespace

std::vector<Symbol> find_function(const ElfImage& image, const DebugIndex* index,
                                  std::string_view name) {
  if (image.is_stripped()) {
    throw InputError(
        "is stripped, so it names no function; link it without -s or strip, or tick by keys");
  }
  const auto instances = index != nullptr ? instances_named(*index, name) : std::vector<Instance>();
  std::vector<Symbol> symbols = entry_symbols(image, instances, name);
  if (symbols.empty()) refuse_missing(image, !instances.empty(), name);
  check_one_function(symbols, name);
  for (const Symbol& symbol : symbols) {
    if (index != nullptr) check_never_inlined(*index, instances, symbol.address, name);
  }
  return symbols;
}

std::vector<CodeRange> code_of_function(const ElfImage& image, const DebugIndex* index,
                                        std::string_view name) {
  const auto instances = index != nullptr ? instances_named(*index, name) : std::vector<Instance>();
  std::vector<CodeRange> code;
  for (const Symbol& symbol : entry_symbols(image, instances, name)) {
    code.push_back({symbol.address, symbol.address + symbol.size});
  }
  for (const Instance& instance : instances) {
    for (const CodeRange& range : instance.body.ranges()) code.push_back(range);
  }
  if (code.empty()) refuse_missing(image, !instances.empty(), name);
  return code;
}

}  // namespace framelock::symbols
