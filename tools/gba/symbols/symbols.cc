#include "tools/gba/symbols/symbols.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/gba/symbols/call_stack.h"
#include "tools/gba/symbols/functions.h"
#include "tools/gba/symbols/names.h"
#include "tools/gba/symbols/resolver.h"
#include "tools/gba/symbols/sources.h"
#include "tools/gba/symbols/unwind_emulator.h"

namespace framelock::symbols {
namespace {

void check_spec(const WatchSpec& spec) {
  if (!spec.path.empty() + !spec.symbol.empty() + spec.address.has_value() != 1) {
    throw InputError("give exactly one of path, symbol and address");
  }
  if (spec.path.empty() == spec.type.empty()) {
    throw InputError(spec.type.empty() ? "give a type too: u8, s8, u16, s16, u32, s32 or f32"
                                       : "a path has its own type; remove the type");
  }
  if (spec.offset != 0 && spec.symbol.empty()) {
    throw InputError("an offset goes only with a symbol; remove it");
  }
  if (!spec.except.empty() && spec.path.empty()) {
    throw InputError("except goes only with the path of a struct or an array; remove it");
  }
  if (spec.scale && !(std::isfinite(*spec.scale) && *spec.scale > 0)) {
    throw InputError("a scale must be above 0, such as 256 for 8 bits of fraction");
  }
}

Format format_of_spec(const WatchSpec& spec) {
  Format format = parse_format(spec.type);
  format.scale = spec.scale.value_or(1);
  return format;
}

// A game may bring its own, but the line that matters is the one that calls it.
bool is_memory_routine(std::string_view function) {
  return function.starts_with("memcpy") || function.starts_with("memset") ||
         function == "memmove" || function.starts_with("__aeabi_mem");
}

// Runs `action` under the file's mutex, and adds the file's name to its errors.
template <class Action>
auto in_file(const DebugFile& file, Action action) {
  const std::lock_guard lock(file.mutex());
  try {
    return action();
  } catch (const InputError& error) {
    if (!error.file().empty()) throw;
    throw InputError(file.image().file(), error.what());
  }
}

}  // namespace

Symbols::Symbols(std::filesystem::path elf) : file_(std::make_shared<DebugFile>(std::move(elf))) {}
Symbols::~Symbols() = default;

const ElfImage& Symbols::image() const { return file_->image(); }

Resolver& Symbols::resolver() const {
  if (file_->dwarf() == nullptr && image().has_dwarf()) {
    throw InputError(
        "has DWARF that is damaged, or packed in an unknown way; link it again without "
        "--compress-debug-sections");
  }
  if (file_->dwarf() == nullptr) {
    throw InputError(
        image().is_stripped()
            ? "is stripped; build it with -g and do not strip it, or watch by address"
            : "has no DWARF; add -g to the compiler's flags (in Cargo, debug = true), or watch by "
              "symbol or address");
  }
  if (!resolver_) resolver_ = std::make_unique<Resolver>(file_);
  return *resolver_;
}

const DebugIndex* Symbols::index() const {
  return file_->dwarf() != nullptr ? &resolver().index() : nullptr;
}

// Runs `action` under the file's mutex. A name is often unknown because its file has no DWARF.
template <class Action>
auto Symbols::with_names(Action action) const {
  return in_file(*file_, [&] {
    Resolver& names = resolver();
    try {
      return action(names);
    } catch (const InputError& error) {
      const std::string advice = symbols::advice_on_dwarf(*file_);
      if (advice.empty()) throw;
      throw InputError(fmt::format("{}. It {}", error.what(), advice));
    }
  });
}

Watch Symbols::watch_symbol(const WatchSpec& spec) const {
  const Format format = format_of_spec(spec);
  const Symbol symbol = image().symbol(spec.symbol);
  if (symbol.size != 0 && std::uint64_t{spec.offset} + format.bits / 8 > symbol.size) {
    throw InputError(fmt::format(
        "{} has {}, so {} at offset {} lies outside it; lower the offset or narrow the type",
        spec.symbol, counted(symbol.size, "byte"), spec.type, spec.offset));
  }
  const std::optional<Overlay> overlay = image().overlay_of(symbol);
  if (overlay && overlay->load_address == 0) throw InputError(refusal_of_overlay(spec.symbol));
  return watch_address(symbol.address + spec.offset, format, overlay);
}

Watch Symbols::watch(const WatchSpec& spec) const {
  check_spec(spec);
  if (spec.address) return watch_without_elf(spec);
  if (!spec.symbol.empty()) return in_file(*file_, [&] { return watch_symbol(spec); });
  const Path path = parse_path(spec.path);
  return with_names([&](Resolver& names) { return names.resolve(path, spec.scale); });
}

Parts Symbols::parts(const WatchSpec& spec, std::size_t most) const {
  check_spec(spec);
  if (spec.path.empty()) return {{{"", watch(spec), global(spec)}}};
  const Path path = parse_path(spec.path);
  return with_names(
      [&](Resolver& names) { return names.resolve_parts(path, spec.scale, spec.except, most); });
}

Watch Symbols::key(const WatchSpec& spec) const {
  Watch found = watch(spec);
  const std::string why = in_file(*file_, [&] {
    if (spec.symbol.empty() || file_->dwarf() == nullptr) return found.why_unwritable();
    return resolver().why_unwritable(image().symbol(spec.symbol));
  });
  if (!why.empty()) throw InputError(image().file(), why);
  return found;
}

std::optional<Global> Symbols::global(const WatchSpec& spec) const {
  return in_file(*file_, [&]() -> std::optional<Global> {
    if (!spec.path.empty()) return resolver().global_at(parse_path(spec.path));
    const std::uint32_t address =
        spec.address ? *spec.address : image().symbol(spec.symbol).address + spec.offset;
    const auto holds_it = [&](const Symbol& one) {
      return !one.is_function && address - one.address < one.size;
    };
    const auto symbol = std::ranges::find_if(image().symbols(), holds_it);
    if (symbol == image().symbols().end()) return std::nullopt;
    if (file_->dwarf() != nullptr) return resolver().global_at(*symbol, address);
    return Global{demangle(symbol->linker_name), ""};
  });
}

std::vector<Symbol> Symbols::function_symbols(std::string_view name) const {
  return in_file(*file_, [&] { return find_function(image(), index(), name); });
}

std::vector<CodeRange> Symbols::function_code(std::string_view name) const {
  return in_file(*file_, [&] { return code_of_function(image(), index(), name); });
}

Listing Symbols::list(const ListOptions& options) const {
  return in_file(*file_, [&] { return list_variables(resolver(), options); });
}

std::string Symbols::advice_on_dwarf() const {
  return in_file(*file_, [&] { return symbols::advice_on_dwarf(*file_); });
}

std::vector<std::filesystem::path> Symbols::newer_sources() const {
  std::error_code missing;
  const auto built = std::filesystem::last_write_time(image().file(), missing);
  if (missing) return {};
  std::multimap<std::filesystem::file_time_type, std::filesystem::path, std::greater<>> by_time;
  for (const auto& source : in_file(*file_, [&] { return source_files(*file_); })) {
    if (!std::filesystem::is_regular_file(source, missing)) continue;
    const auto changed = std::filesystem::last_write_time(source, missing);
    if (changed > built) by_time.emplace(changed, source);
  }
  std::vector<std::filesystem::path> sources;
  for (const auto& [changed, source] : by_time) sources.push_back(source);
  return sources;
}

std::vector<std::string> Symbols::backtrace(const Target& target, std::size_t most) const {
  std::vector<std::string> names;
  const auto add = [&](std::uint32_t pc) {
    const auto name = image().function_at(pc);
    if (name && (names.empty() || *name != names.back())) names.push_back(*name);
  };
  // A waiting game is mostly in the BIOS, and any other may be on its way to an interrupt handler.
  const bool is_in_bios = target.registers().r.back() < bios_end;
  if (const auto cpu = leave_bios(target)) add(is_in_bios ? cpu->pc - 1 : cpu->pc);
  CallStack stack(*file_, target);
  for (std::size_t depth = 0; names.size() < most && stack.frame(depth) != nullptr; ++depth) {
    add(stack.frame(depth)->pc);
  }
  return names;
}

std::vector<std::uint32_t> Symbols::stack(const Target& target) const {
  std::vector<std::uint32_t> places;
  CallStack frames(*file_, target);
  while (const StackFrame* frame = frames.frame(places.size())) places.push_back(frame->pc);
  return places;
}

std::optional<SourceLine> Symbols::source_line(std::uint32_t pc) const {
  const std::vector<SourceLine> lines = lines_at(pc);
  const auto own = std::ranges::find_if(lines, &SourceLine::is_own);
  return own == lines.end() ? std::nullopt : std::optional(*own);
}

// The caller holds the file's mutex.
const SourceLine& Symbols::symbol_at(std::uint32_t pc) const {
  static const SourceLine bios{.function = "(BIOS)", .is_library = true};
  static const SourceLine overlay{.function = "(overlay)"};
  if (pc < bios_end) return bios;
  if (image().is_overlaid(pc)) return overlay;
  const Symbol* symbol = image().function_symbol_at(pc);
  SourceLine& named = symbol_names_[symbol];
  if (named.function.empty())
    named.function = symbol != nullptr ? plain_name(symbol->linker_name) : "(unnamed)";
  return named;
}

std::vector<SourceLine> Symbols::lines_at(std::uint32_t pc) const {
  return in_file(*file_, [&] {
    std::vector<SourceLine> lines;
    if (!image().is_overlaid(pc)) lines = file_->code().lines_at(pc);
    if (lines.empty()) return std::vector{symbol_at(pc)};
    if (lines.back().function.empty()) lines.back().function = symbol_at(pc).function;
    for (SourceLine& line : lines) line.is_library |= is_memory_routine(line.function);
    return lines;
  });
}

std::vector<const SourceLine*> Symbols::functions_at(std::uint32_t pc) const {
  return in_file(*file_, [&] {
    std::vector<const SourceLine*> functions;
    CodeMap& code = file_->code();
    for (const Die& body : image().is_overlaid(pc) ? std::vector<Die>() : code.bodies_at(pc))
      functions.push_back(&code.declaration_of(body));
    if (functions.empty() || functions[0]->function.empty()) return std::vector{&symbol_at(pc)};
    return functions;
  });
}

const LineTable& Symbols::line_table(bool with_libraries) const {
  return *in_file(*file_, [&] {
    if (!line_tables_.contains(with_libraries))
      line_tables_[with_libraries] = read_line_table(*file_, with_libraries);
    return &line_tables_[with_libraries];
  });
}

Watch watch_without_elf(const WatchSpec& spec) {
  check_spec(spec);
  if (!spec.address) {
    throw InputError(
        "a path or a symbol needs the game's ELF; name it with elf = \"...\", or give an address");
  }
  return watch_address(*spec.address, format_of_spec(spec));
}

}  // namespace framelock::symbols
