#include "tools/symbols/symbols.h"

#include <fmt/core.h>

#include <cmath>

#include "tools/formats/error.h"
#include "tools/formats/text.h"
#include "tools/symbols/call_stack.h"
#include "tools/symbols/functions.h"
#include "tools/symbols/resolver.h"

namespace framelock::symbols {
namespace {

void check_spec(const WatchSpec& spec) {
  if (!spec.path.empty() + !spec.symbol.empty() + spec.address.has_value() != 1) {
    throw formats::InputError("give exactly one of path, symbol and address");
  }
  if (spec.path.empty() == spec.type.empty()) {
    throw formats::InputError(spec.type.empty()
                                  ? "give a type too: u8, s8, u16, s16, u32, s32 or f32"
                                  : "a path has its own type; remove the type");
  }
  if (spec.offset != 0 && spec.symbol.empty()) {
    throw formats::InputError("an offset goes only with a symbol; remove it");
  }
  if (spec.scale && !(std::isfinite(*spec.scale) && *spec.scale > 0)) {
    throw formats::InputError("a scale must be above 0, such as 256 for 8 bits of fraction");
  }
}

Format format_of_spec(const WatchSpec& spec) {
  Format format = parse_format(spec.type);
  format.scale = spec.scale.value_or(1);
  return format;
}

// Runs `action` with libdw to itself, and pins its errors on the file.
template <class Action>
auto in_file(const DebugFile& file, Action action) {
  const std::lock_guard lock(file.mutex());
  try {
    return action();
  } catch (const formats::InputError& error) {
    if (!error.file().empty()) throw;
    throw formats::InputError(file.image().file(), error.what());
  }
}

}  // namespace

Symbols::Symbols(std::filesystem::path elf) : file_(std::make_shared<DebugFile>(std::move(elf))) {}
Symbols::~Symbols() = default;

const ElfImage& Symbols::image() const { return file_->image(); }

Resolver& Symbols::resolver() const {
  if (file_->dwarf() == nullptr) {
    throw formats::InputError(
        image().is_stripped()
            ? "is stripped; build it with -g and do not strip it, or watch by address"
            : "has no DWARF; add -g to the compiler's flags (in Cargo, debug = true), or watch by "
              "symbol or address");
  }
  if (!resolver_) resolver_ = std::make_unique<Resolver>(file_);
  return *resolver_;
}

Watch Symbols::watch_symbol(const WatchSpec& spec) const {
  const Format format = format_of_spec(spec);
  const Symbol symbol = image().symbol(spec.symbol);
  if (symbol.size != 0 && std::uint64_t{spec.offset} + format.bits / 8 > symbol.size) {
    throw formats::InputError(fmt::format(
        "{} has {}, so {} at offset {} lies outside it; lower the offset or narrow the type",
        spec.symbol, formats::counted(symbol.size, "byte"), spec.type, spec.offset));
  }
  return watch_address(symbol.address + spec.offset, format);
}

Watch Symbols::watch(const WatchSpec& spec) const {
  check_spec(spec);
  if (spec.address) return watch_without_elf(spec);
  if (!spec.symbol.empty()) return in_file(*file_, [&] { return watch_symbol(spec); });
  const Path path = parse_path(spec.path);
  return in_file(*file_, [&] { return resolver().resolve(path, spec.scale); });
}

Watch Symbols::key(const WatchSpec& spec) const {
  Watch found = watch(spec);
  const std::string why = in_file(*file_, [&] {
    if (spec.symbol.empty() || file_->dwarf() == nullptr) return found.why_unwritable();
    return resolver().why_unwritable(image().symbol(spec.symbol));
  });
  if (!why.empty()) throw formats::InputError(image().file(), why);
  return found;
}

std::vector<std::uint32_t> Symbols::function_entries(std::string_view name) const {
  return in_file(*file_, [&] {
    return find_entries(image(), file_->dwarf() != nullptr ? &resolver().index() : nullptr, name);
  });
}

Listing Symbols::list(const ListOptions& options) const {
  return in_file(*file_, [&] { return list_variables(resolver(), options); });
}

std::vector<std::string> Symbols::backtrace(const Target& target, std::size_t most) const {
  std::vector<std::string> names;
  const auto add = [&](std::uint32_t pc) {
    const auto name = image().function_at(pc);
    if (name && (names.empty() || *name != names.back())) names.push_back(*name);
  };
  const Registers registers = target.registers();
  // In the BIOS, where a game that waits mostly is, the way back is in the supervisor's lr.
  add(registers.r.back() < bios_end ? registers.supervisor.lr - 2 : registers.r.back());
  CallStack stack(*file_, target);
  for (std::size_t depth = 0; names.size() < most && stack.frame(depth) != nullptr; ++depth) {
    add(stack.frame(depth)->pc);
  }
  return names;
}

Watch watch_without_elf(const WatchSpec& spec) {
  check_spec(spec);
  if (!spec.address) {
    throw formats::InputError(
        "a path or a symbol needs the game's ELF; name it with elf = \"...\", or give an address");
  }
  return watch_address(*spec.address, format_of_spec(spec));
}

}  // namespace framelock::symbols
