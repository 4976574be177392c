#include "tools/gba/symbols/listing.h"

#include <algorithm>
#include <array>
#include <set>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/gba/symbols/resolver.h"
#include "tools/gba/symbols/rust_types.h"

namespace framelock::symbols {
namespace {

bool is_from_library(const Variable& variable, const DebugFile& file) {
  constexpr std::array<std::string_view, 6> scopes{
      "bn::", "agb::", "std::", "core::", "alloc::", "__"};
  return file.code().is_library(variable.file) ||
         std::ranges::any_of(scopes, [&](auto scope) { return variable.name.starts_with(scope); });
}

bool fits_pattern(std::string_view path, std::string_view pattern) {
  const std::string text = lowered(path);
  std::size_t at = 0;
  for (const std::string_view part : split(pattern, '*')) {
    at = text.find(lowered(part), at);
    if (at == std::string::npos) return false;
    at += part.size();
  }
  return true;
}

// The elements that a pattern names are listed, however far into their arrays they lie.
std::vector<std::uint32_t> indices_to_list(const ListOptions& options) {
  std::set<std::uint32_t> indices;
  for (std::uint32_t index = 0; index < options.elements; ++index) indices.insert(index);
  const std::vector<std::string_view> parts = split(options.pattern, '[');
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const auto index = parse_integer(part.substr(0, part.find_first_of("]*")));
    if (index && *index >= 0 && *index <= UINT32_MAX) indices.insert(*index);
  }
  return {indices.begin(), indices.end()};
}

// An operator's or a destructor's locals have no path.
bool can_be_typed(const Variable& variable) {
  try {
    return parse_path(variable.path()).variable == variable.name;
  } catch (const InputError&) {
    return false;
  }
}

bool is_running(const Instance& instance, const ListOptions& options) {
  return std::ranges::any_of(instance.block.ranges(), [&](CodeRange range) {
    const auto pc = options.running.lower_bound(range.low);
    return pc != options.running.end() && range.contains(*pc);
  });
}

// The pointers within a local mostly lead to what is listed anyway, but a sprite may be the player.
bool are_pointers_followed(Resolver& resolver, const Variable& variable,
                           const ListOptions& options) {
  if (variable.address || variable.die.type().name() == "sprite_ptr") return true;
  const auto runs = [&](const Instance& instance) { return is_running(instance, options); };
  if (std::ranges::none_of(variable.instances, runs)) return false;
  const PathCursor cursor = resolver.cursor_at(variable);
  const std::optional<Leaf> leaf = cursor.leaf();
  return cursor.borrowed_pointers_followed() > 0 || (leaf && leaf->is_address);
}

class VariableLister {
 public:
  VariableLister(Resolver& resolver, const ListOptions& options, const Variable& variable,
                 Listing& listing)
      : resolver_(resolver), options_(options), variable_(variable), listing_(listing) {}

  void list() {
    const std::size_t before = listing_.leaves.size();
    visit(resolver_.cursor_at(variable_), 0);
    const bool is_parameter = variable_.die.tag() == DW_TAG_formal_parameter;
    if (was_refused_ && listing_.leaves.size() == before && !variable_.address && !is_parameter) {
      listing_.refused.push_back({variable_.path(), type_name(variable_.die.type()), is_library_,
                                  refusal_of_local(variable_)});
    }
  }

 private:
  void visit(const PathCursor& cursor, std::size_t depth) {
    if (cursor.borrowed_pointers_followed() > most_pointers_ ||
        cursor.pointers_followed() > most_pointers_with_owners || depth >= max_path_steps) {
      return;
    }
    if (!options_.with_libraries && is_private_to_agb(resolver_.types(), cursor.type())) return;
    std::optional<Leaf> leaf = is_named_by_member(cursor) ? std::nullopt : cursor.leaf();
    if (leaf && !leaf->is_address) {
      const bool has_variants = is_record(cursor.type()) && is_rust(variable_.die) &&
                                leaf->format.kind == Format::Kind::enumeration;
      if (leaf->route.pointers_followed() <= std::max<std::size_t>(cursor.pointers_followed(), 1)) {
        add(cursor.path(), std::move(*leaf));
      }
      if (!has_variants) return;
    }
    const bool is_open_ended =
        options_.pattern.empty() && cursor.is_list() && cursor.capacity() == 0;
    const std::size_t count =
        is_open_ended ? std::min(indices_.size(), most_in_open_list) : indices_.size();
    for (const PathStep& step : cursor.next_steps(std::span(indices_).first(count))) {
      if (added_ >= options_.leaves || ++visited_ > visits_per_leaf * options_.leaves) return;
      PathCursor next = cursor;
      next.take(step);
      visit(next, depth + 1);
    }
  }

  // A struct of one number reads as that number, but `this->x` says more than `*this`.
  bool is_named_by_member(const PathCursor& cursor) const {
    const std::vector<TypeMember>& members = resolver_.types().members(cursor.type());
    return cursor.path().starts_with('*') && members.size() == 1 && !is_rust(variable_.die) &&
           !members[0].name.starts_with('_');
  }

  void add(const std::string& path, Leaf leaf) {
    if (!fits_pattern(path, options_.pattern)) return;
    ++added_;
    std::string type = leaf.type;
    const bool is_const =
        leaf.is_const || (leaf.route.hops.empty() && variable_.address >= cartridge_start &&
                          resolver_.image().is_read_only(*variable_.address));
    if (auto watch = resolver_.bind(variable_, std::move(leaf))) {
      listing_.leaves.push_back({path, std::move(type), variable_.file, variable_.line, is_library_,
                                 is_const, std::move(*watch)});
    } else {
      was_refused_ = true;
    }
  }

  static constexpr std::size_t most_pointers_with_owners = 2;
  static constexpr std::size_t most_in_open_list = 64;  // such as a Vec
  static constexpr std::size_t visits_per_leaf = 40;

  Resolver& resolver_;
  const ListOptions& options_;
  const Variable& variable_;
  Listing& listing_;
  std::vector<std::uint32_t> indices_ = indices_to_list(options_);
  bool is_library_ = is_from_library(variable_, resolver_.file());
  std::size_t most_pointers_ = are_pointers_followed(resolver_, variable_, options_) ? 1 : 0;
  bool was_refused_ = false;
  std::size_t added_ = 0;
  std::size_t visited_ = 0;
};

}  // namespace

Listing list_variables(Resolver& resolver, const ListOptions& options) {
  using enum ListOptions::Scope;
  std::set<const void*> running_functions;
  for (const std::uint32_t pc : options.running) {
    if (const std::vector<Die> bodies = resolver.file().code().bodies_at(pc); !bodies.empty())
      running_functions.insert(bodies.front().id());
  }
  const auto runs = [&](const Instance& instance) {
    return running_functions.contains(instance.function.id()) && is_running(instance, options);
  };
  // Grouping a name is slow, and a few such as `this` have thousands of instances.
  const auto may_be_listed = [&](const Instance& instance) {
    const Die& die = instance.die;
    if (options.scope == running_locals && !runs(instance)) return false;
    if (options.scope == globals &&
        (die.tag() != DW_TAG_variable || !(die.flag(DW_AT_external) || static_address(die))))
      return false;
    return options.with_libraries || !resolver.file().code().is_library(die.file());
  };
  std::vector<Variable> variables;
  for (const auto& [name, instances] : resolver.index().variables()) {
    if (std::ranges::none_of(instances, may_be_listed)) continue;
    for (const Variable& variable : resolver.variables_of(instances)) {
      if (!variable.address && variable.instances.empty()) continue;
      if (options.scope == globals && !variable.address) continue;
      if (options.scope == running_locals && std::ranges::none_of(variable.instances, runs))
        continue;
      if (!options.with_libraries && is_from_library(variable, resolver.file())) continue;
      if (can_be_typed(variable)) variables.push_back(variable);
    }
  }
  std::ranges::stable_sort(variables, {}, &Variable::name);
  Listing listing;
  for (const Variable& variable : variables) {
    VariableLister(resolver, options, variable, listing).list();
  }
  return listing;
}

}  // namespace framelock::symbols
