#include "tools/gba/symbols/resolver.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/gba/symbols/expansion.h"
#include "tools/gba/symbols/names.h"

namespace framelock::symbols {
namespace {

std::string_view how_to_keep(const Variable& variable) {
  if (is_rust(variable.die)) return "make it a `#[used] static mut`, and use read_volatile on it";
  return "declare it `volatile` (a constant `const volatile`, not constexpr), and use it";
}

std::optional<std::uint32_t> address_of(const Variable& variable, ByteSpan bytes) {
  const std::vector<Expression> expressions = variable.die.own_expressions(DW_AT_location);
  if (expressions.empty()) return *variable.address + bytes.offset;
  const std::optional<Place> place = place_of(expressions.front(), bytes, {});
  if (!place || place->is_value || place->base != Place::Base::zero) return std::nullopt;
  return is_mapped(place->offset, bytes.size) ? std::optional(place->offset) : std::nullopt;
}

struct FoundLeaf {
  Leaf leaf;
  std::string path;
  std::vector<PathStep> steps;
};

// Returns the last number that begins at or before `offset`. Element 0 stands for a whole array.
std::optional<FoundLeaf> leaf_at(const PathCursor& cursor, std::uint32_t offset,
                                 std::vector<PathStep> steps = {}) {
  if (cursor.pointers_followed() > 0 || steps.size() >= max_path_steps) return std::nullopt;
  if (const auto leaf = cursor.leaf()) {
    if (leaf->bytes_in_variable().offset > offset) return std::nullopt;
    return FoundLeaf{*leaf, cursor.path(), std::move(steps)};
  }
  std::vector<PathStep> choices = cursor.next_steps(std::array{0U});
  std::ranges::reverse(choices);
  for (const PathStep& step : choices) {
    PathCursor next = cursor;
    next.take(step);
    std::vector<PathStep> longer = steps;
    longer.push_back(step);
    if (auto found = leaf_at(next, offset, std::move(longer))) return found;
  }
  return std::nullopt;
}

std::optional<Global> global_of(const Variable& variable, const FoundLeaf& found) {
  const Leaf& leaf = found.leaf;
  // What a Rust local points at is checked by SlotCheck instead.
  if (!variable.address && is_rust(variable.die)) return std::nullopt;
  const bool is_behind_pointer = leaf.route.pointers_followed() > 0;
  if (leaf.is_volatile || leaf.is_const || (!variable.address && !is_behind_pointer))
    return std::nullopt;
  return Global{found.path,        std::string(variable.die.name()),
                found.steps,       variable.file,
                variable.line,     leaf.is_in_table,
                is_behind_pointer, is_rust(variable.die)};
}

// DWARF gives only the address, so the variable's symbol must tell its section.
std::optional<Overlay> overlay_holding(const Variable& variable, const ElfImage& image) {
  for (const Symbol& symbol : image.symbols()) {
    if (symbol.address != variable.address) continue;
    const auto overlay = image.overlay_of(symbol);
    const bool is_named_so = ends_with_scopes(plain_name(symbol.linker_name), variable.die.name());
    if (is_named_so && overlay && overlay->load_address != 0) return overlay;
  }
  return std::nullopt;
}

// The unwind tables of overlays cannot be told apart.
bool is_local_of_overlay(const Variable& variable, const ElfImage& image) {
  return std::ranges::any_of(variable.instances, [&](const Instance& one) {
    return std::ranges::any_of(one.block.ranges(),
                               [&](CodeRange range) { return image.is_overlaid(range.low); });
  });
}

}  // namespace

std::string refusal_of_overlay(std::string_view name) {
  return fmt::format(
      "{} lies in an overlay that is never copied in, so nothing shows when it is there; move it "
      "out of the overlay, or watch its address",
      name);
}

std::string refusal_of_local(const Variable& variable) {
  return is_rust(variable.die) ? refusal_of_rust_local(variable) : Locals::refusal(variable);
}

Resolver::Resolver(std::shared_ptr<const DebugFile> file)
    : file_(std::move(file)), index_(file_->dwarf()), types_(index_), locals_(file_->image()) {}

PathCursor Resolver::cursor_at(const Variable& variable, std::span<const PathStep> steps) {
  PathCursor cursor(types_, variable.die.type(), variable.path());
  for (const PathStep& step : steps) cursor.take(step);
  return cursor;
}

const std::vector<Variable>& Resolver::variables_of(const std::vector<Instance>& instances) {
  const auto [known, is_new] = groups_.try_emplace(&instances);
  if (is_new) known->second = group_variables(index_, image(), instances);
  return known->second;
}

Watch Resolver::resolve(const Path& path, std::optional<double> scale) {
  const Variable variable = find_variable(index_, image(), path);
  const PathCursor cursor = cursor_at(variable, path.steps);
  std::optional<Leaf> leaf = cursor.leaf();
  if (!leaf) cursor.refuse_as_leaf();
  if (scale) leaf->format.scale = *scale;
  if (auto watch = bind(variable, std::move(*leaf))) return std::move(*watch);
  throw InputError(why_unreadable(variable, cursor.path()));
}

Parts Resolver::resolve_parts(const Path& path, std::optional<double> scale,
                              std::span<const std::string> except, std::size_t most) {
  const Variable variable = find_variable(index_, image(), path);
  Expansion expansion = expand(types_, cursor_at(variable), path.steps, except, most);
  Parts result{{}, std::move(expansion.obstacles), expansion.is_cut_short};
  std::vector<Obstacle> unreadable;
  for (auto& [suffix, text, steps, leaf] : expansion.numbers) {
    const bool takes_scale = suffix.empty() || leaf.format.kind == Format::Kind::integer;
    if (scale && takes_scale) leaf.format.scale = *scale;
    if (auto watch = bind(variable, leaf)) {
      result.parts.push_back({suffix, std::move(*watch), global_of(variable, {leaf, text, steps})});
    } else if (const std::string name = except_name(suffix);
               std::ranges::count(unreadable, name, &Obstacle::name) == 0) {
      unreadable.push_back({name, why_unreadable(variable, text)});
    }
  }
  if (result.parts.empty() && !unreadable.empty()) throw InputError(unreadable.front().why);
  result.obstacles.insert(result.obstacles.end(), unreadable.begin(), unreadable.end());
  return result;
}

std::string Resolver::why_unreadable(const Variable& variable, std::string_view path) const {
  if (variable.address && image().is_overlaid(*variable.address)) {
    return refusal_of_overlay(variable.name);
  }
  if (!variable.address && is_local_of_overlay(variable, image())) {
    return fmt::format("{} is a local of a function in an overlay; make it `static`",
                       variable.name);
  }
  if (!variable.address && !variable.instances.empty()) return refusal_of_local(variable);
  return fmt::format("{} was optimised away: the compiler folded it, or nothing reads it; {}", path,
                     how_to_keep(variable));
}

std::optional<Watch> Resolver::bind(const Variable& variable, Leaf leaf) {
  const ByteSpan bytes = leaf.bytes_in_variable();
  const std::uint32_t lead = leaf.route.start - bytes.offset;
  if (variable.address) {
    const auto address = address_of(variable, bytes);
    if (!address) return std::nullopt;
    leaf.route.start = *address + lead;
    if (image().is_overlaid(*address)) {
      leaf.route.overlay = overlay_holding(variable, image());
      if (!leaf.route.overlay) return std::nullopt;
    }
  } else if (is_local_of_overlay(variable, image())) {
    return std::nullopt;
  } else if (is_rust(variable.die)) {
    leaf.route.rust_local = rust_local(variable);
    if (!leaf.route.rust_local->ever_holds(leaf.route)) return std::nullopt;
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

std::shared_ptr<const RustLocal> Resolver::rust_local(const Variable& variable) {
  if (!slot_check_) slot_check_ = std::make_shared<SlotCheck>(*file_, index_);
  std::shared_ptr<const RustLocal>& local = rust_locals_[variable.die.id()];
  if (!local) {
    local = std::make_shared<RustLocal>(file_, slot_check_, variable,
                                        types_.size_of(variable.die.type()));
  }
  return local;
}

std::string Resolver::why_unwritable(const Variable& variable, const Leaf& leaf) const {
  if (leaf.route.last_name_is_default) {
    return fmt::format("this enum in {} keeps its tag in a field; set that field", variable.name);
  }
  if (leaf.route.hides_address) return "it only says whether a pointer is null";
  if (leaf.route.pointers_followed() > 0) return "";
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

std::optional<Variable> Resolver::variable_of(const Symbol& symbol) const {
  const std::string name = plain_name(symbol.linker_name);
  const auto entry = index_.variables().find(last_scopes(name, 1));
  if (entry == index_.variables().end()) return std::nullopt;
  for (Variable& variable : group_variables(index_, image(), entry->second)) {
    if (variable.address == symbol.address) return std::move(variable);
  }
  return std::nullopt;
}

std::string Resolver::why_unwritable(const Symbol& symbol) {
  const std::optional<Variable> variable = variable_of(symbol);
  // The first number in it stands for the rest.
  const auto first = variable ? leaf_at(cursor_at(*variable), 0) : std::nullopt;
  return variable && first ? why_unwritable(*variable, first->leaf) : "";
}

std::optional<Global> Resolver::global_at(const Path& path) {
  const Variable variable = find_variable(index_, image(), path);
  const PathCursor cursor = cursor_at(variable, path.steps);
  const std::optional<Leaf> leaf = cursor.leaf();
  return leaf ? global_of(variable, {*leaf, cursor.path(), path.steps}) : std::nullopt;
}

std::optional<Global> Resolver::global_at(const Symbol& symbol, std::uint32_t address) {
  const std::optional<Variable> variable = variable_of(symbol);
  if (!variable) return Global{demangle(symbol.linker_name), ""};
  const auto found = leaf_at(cursor_at(*variable), address - symbol.address);
  return found ? global_of(*variable, *found) : std::nullopt;
}

}  // namespace framelock::symbols
