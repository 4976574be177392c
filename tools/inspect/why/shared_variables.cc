#include "tools/inspect/why/shared_variables.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/parallel.h"

namespace framelock::inspect {
using symbols::ListedVariable;
using symbols::ListOptions;
namespace {

constexpr std::uint32_t most_elements = 4096;  // of one array, and the most numbers of one variable

// These show a change of the picture that no variable holds.
void add_hardware(std::vector<ListedVariable>& all) {
  constexpr std::uint32_t display = 0x0400'0000, palette = 0x0500'0000, sprites = 0x0700'0000;
  const auto add = [&](std::string path, std::uint32_t address) {
    all.push_back({std::move(path), "u16", "", 0, true, false,
                   symbols::watch_address(address, {.bits = 16})});
  };
  // The two halfwords that are left out count the scanlines.
  for (std::uint32_t offset = 0; offset <= 0x54; offset += offset == 0 ? 8 : 2)
    add(fmt::format("IO[0x{:02X}]", offset), display + offset);
  for (std::uint32_t colour = 0; colour < 512; ++colour)
    add(fmt::format("PALETTE[{}]", colour), palette + 2 * colour);
  for (std::uint32_t half = 0; half < 512; ++half)
    add(fmt::format("OAM[{}].attr{}", half / 4, half % 4), sprites + 2 * half);
}

bool are_comparable(const ListedVariable& a, const ListedVariable& b) {
  const symbols::Format& first = a.watch.format();
  const symbols::Format& second = b.watch.format();
  return first.kind == second.kind && first.scale == second.scale &&
         (first.kind != symbols::Format::Kind::floating || first.bits == second.bits);
}

}  // namespace

SharedVariables::SharedVariables(const std::array<observe::Build, 2>& builds,
                                 std::span<const std::string> patterns)
    : patterns_(patterns.begin(), patterns.end()) {
  for_each_index(2, 0, [&](std::size_t side) {
    const symbols::Symbols& elf = builds[side].symbols();
    if (const std::string advice = elf.advice_on_dwarf(); !advice.empty())
      throw InputError(elf.image().file(), advice);
    readers_[side].symbols = &elf;
    symbols::Listing& listing = list(both_sides[side], {.scope = ListOptions::Scope::globals});
    if (patterns_.empty()) add_hardware(listing.leaves);
  });
  add_globals();
}

symbols::Listing& SharedVariables::list(Side side, ListOptions options) {
  options.elements = options.leaves = most_elements;
  // An engine's tables are keyed by addresses, and so differ between any two builds.
  options.with_libraries = !patterns_.empty();
  symbols::Listing& listing =
      readers_[side].listings.emplace_back(readers_[side].symbols->list(options));
  std::erase_if(listing.leaves, [&](const ListedVariable& leaf) {
    const auto is_in_path = [&](const std::string& part) {
      return leaf.path.find(part) != std::string::npos;
    };
    // A bare pointer may point just past an array, at whatever the linker has put there.
    const bool may_be_past_end =
        leaf.path.starts_with('*') && (leaf.is_const || leaf.path.ends_with("end"));
    return patterns_.empty() ? may_be_past_end : std::ranges::none_of(patterns_, is_in_path);
  });
  return listing;
}

void SharedVariables::add_globals() {
  std::unordered_map<std::string_view, const ListedVariable*> old_by_path;
  for (const ListedVariable& leaf : readers_[old_side].listings[0].leaves)
    old_by_path[leaf.path] = &leaf;
  for (const ListedVariable& leaf : readers_[new_side].listings[0].leaves) {
    const auto old = old_by_path.find(leaf.path);
    if (old == old_by_path.end() || !are_comparable(*old->second, leaf)) continue;
    const bool is_constant = leaf.is_const && old->second->is_const && leaf.watch.address();
    (is_constant ? constants_ : variables_).push_back({{old->second, &leaf}});
  }
  for (const Side side : both_sides) {
    Reader& reader = readers_[side];
    reader.globals.reserve(variables_.size());
    for (const Variable& variable : variables_)
      reader.globals.push_back({{{"", variable.sides[side]->watch}}});
    reader.global_reader.emplace(reader.globals);
  }
}

void SharedVariables::read(Side side, const emulator::Console& console, Row& row) {
  Reader& reader = readers_[side];
  symbols::Reader values(console);
  row.resize(variables_.size());
  reader.global_reader.value().read(console, values, row, reader.unread);
  for (const std::size_t index : reader.unread) row[index] = formats::Value::unreadable;
  std::ranges::fill(std::span(row).subspan(reader.globals.size()), formats::Value::unreadable);
  for (const std::uint32_t pc : reader.symbols->stack(console)) {
    const auto [locals, is_new] = reader.locals.try_emplace(pc);
    if (is_new) reader.new_places.push_back(pc);
    for (const std::size_t index : locals->second)
      row[index] =
          values.read(variables_[index].sides[side]->watch).value_or(formats::Value::unreadable);
  }
}

bool SharedVariables::add_new_locals() {
  std::array<std::vector<const symbols::Listing*>, 2> listings;
  if (readers_[old_side].new_places.empty() && readers_[new_side].new_places.empty()) return false;
  for_each_index(2, 0, [&](std::size_t side) {
    for (const std::uint32_t pc : readers_[side].new_places) {
      listings[side].push_back(
          &list(both_sides[side], {.running = {pc}, .scope = ListOptions::Scope::running_locals}));
    }
  });
  bool has_added = false;
  for (const Side side : both_sides) {
    for (std::size_t i = 0; const std::uint32_t pc : std::exchange(readers_[side].new_places, {})) {
      for (const ListedVariable& leaf : listings[side][i++]->leaves) {
        const auto [known, is_new] = locals_by_path_.try_emplace(leaf.path, variables_.size());
        if (is_new) variables_.emplace_back();
        Variable& variable = variables_[known->second];
        if (!is_new && !are_comparable(variable.any(), leaf)) continue;
        variable.sides[side] = &leaf;
        variable.holder[side] = pc;
        readers_[side].locals[pc].push_back(known->second);
        has_added = true;
      }
    }
  }
  return has_added;
}

}  // namespace framelock::inspect
