#include "tools/symbols/resolver.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/formats/error.h"
#include "tools/symbols/names.h"

namespace framelock::symbols {
namespace {

std::string_view how_to_keep(const Variable& variable) {
  if (is_rust(variable)) return "make it a `#[used] static mut`, and use read_volatile on it";
  return "declare it `volatile` (a constant `const volatile`, not constexpr), and use it";
}

std::optional<std::uint32_t> address_of(const Variable& variable, ByteSpan bytes) {
  const std::vector<Expression> expressions = variable.die.own_expressions(DW_AT_location);
  if (expressions.empty()) return *variable.address + bytes.offset;
  const std::optional<Place> place = place_of(expressions.front(), bytes, {});
  if (!place || place->is_value || place->base != Place::Base::zero) return std::nullopt;
  return is_mapped(place->offset, bytes.size) ? std::optional(place->offset) : std::nullopt;
}

}  // namespace

Resolver::Resolver(std::shared_ptr<const DebugFile> file)
    : file_(std::move(file)), index_(file_->dwarf()), types_(index_), locals_(file_->image()) {}

Watch Resolver::resolve(const Path& path, std::optional<double> scale) {
  const Variable variable = find_variable(index_, image(), path);
  Cursor cursor = cursor_at(variable);
  for (const PathStep& step : path.steps) cursor.take(step);
  std::optional<Leaf> leaf = cursor.leaf();
  if (!leaf) cursor.refuse_as_leaf();
  if (scale) leaf->format.scale = *scale;
  if (auto watch = bind(variable, std::move(*leaf))) return std::move(*watch);
  if (!variable.address && !variable.instances.empty()) {
    throw formats::InputError(Locals::refusal(variable));
  }
  throw formats::InputError(
      fmt::format("{} was optimised away: the compiler folded it, or nothing reads it; {}",
                  cursor.path(), how_to_keep(variable)));
}

std::optional<Watch> Resolver::bind(const Variable& variable, Leaf leaf) {
  const ByteSpan bytes = leaf.bytes_in_variable();
  const std::uint32_t lead = leaf.route.start - bytes.offset;
  if (variable.address) {
    const auto address = address_of(variable, bytes);
    if (!address) return std::nullopt;
    leaf.route.start = *address + lead;
  } else {
    auto stretches = locals_.stretches(variable, bytes);
    if (!stretches || stretches->empty()) return std::nullopt;
    const bool has_tag = !leaf.route.hops.empty() && leaf.route.hops[0].kind != Hop::Kind::follow;
    for (LocalPlaces::Stretch& stretch : *stretches) {
      if (has_tag && stretch.place.is_value) return std::nullopt;
      stretch.place.offset += lead;
    }
    leaf.route.local = std::make_shared<LocalPlaces>(LocalPlaces{file_, std::move(*stretches)});
  }
  std::string why = why_unwritable(variable, leaf);
  return Watch(std::move(leaf.format), std::move(leaf.route), std::move(why));
}

std::string Resolver::why_unwritable(const Variable& variable, const Leaf& leaf) const {
  if (leaf.route.last_name_is_default) {
    return fmt::format("this enum in {} keeps its tag in a field; set that field", variable.name);
  }
  if (std::ranges::count(leaf.route.hops, Hop::Kind::follow, &Hop::kind) > 0) return "";
  if (leaf.route.local) {
    const auto is_value = [](const LocalPlaces::Stretch& one) { return one.place.is_value; };
    if (std::ranges::any_of(leaf.route.local->stretches, is_value)) {
      return fmt::format("{} is kept in a register; declare it `volatile`", variable.name);
    }
  }
  // The compiler also moves a static that nothing writes among the constants.
  const bool is_constant =
      leaf.is_const || (variable.address && image().is_read_only(*variable.address));
  if (!is_constant || leaf.is_volatile || leaf.is_in_table) return "";
  return fmt::format("{} is constant, so the compiler folds it and the game ignores a write; {}",
                     variable.name, how_to_keep(variable));
}

std::string Resolver::why_unwritable(const Symbol& symbol) {
  const std::string name = without_signature(demangle(symbol.linker_name));
  const auto entry = index_.variables().find(std::string_view(name).substr(name.rfind(':') + 1));
  if (entry == index_.variables().end()) return "";
  for (const Variable& variable : group_variables(index_, image(), entry->second)) {
    if (variable.address != symbol.address) continue;
    Cursor cursor = cursor_at(variable);
    // The first number in it stands for the rest.
    for (std::size_t depth = 0; depth < max_path_steps; ++depth) {
      if (const auto leaf = cursor.leaf()) return why_unwritable(variable, *leaf);
      const std::vector<PathStep> steps = cursor.ways_on(std::array{0U});
      if (steps.empty()) break;
      cursor.take(steps.front());
    }
  }
  return "";
}

}  // namespace framelock::symbols
