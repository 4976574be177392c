#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/gba/symbols/path.h"
#include "tools/gba/symbols/place.h"
#include "tools/gba/symbols/types.h"

namespace framelock::symbols {

// A number within a variable, or behind it.
struct Leaf {
  Format format;
  AccessPath route;  // starts at an offset within the variable
  std::string type;
  bool is_const = false;  // and not volatile
  bool is_volatile = false;
  bool is_in_table = false;
  bool is_address = false;

  // Returns the bytes of the variable that the route reads before it follows any pointer.
  ByteSpan bytes_in_variable() const;
};

// A position within a variable, which moves along a path. It throws InputError with no file.
class PathCursor {
 public:
  PathCursor(Types& types, const Die& type, std::string path);

  const std::string& path() const { return path_; }
  const Die& type() const { return bare_; }
  const Die& declared_type() const { return declared_; }

  void take(const PathStep& step);

  // Returns nothing if a struct or an array remains once the wrappers are taken off.
  std::optional<Leaf> leaf() const;
  [[noreturn]] void refuse_as_leaf() const;

  // Returns the possible next steps. For an array, these are the `indices` that are in range.
  std::vector<PathStep> next_steps(std::span<const std::uint32_t> indices) const;
  std::size_t pointers_followed() const { return route_.pointers_followed(); }

  // This leaves out the pointers that own their targets, as Rust's Box, Rc and Vec do.
  std::size_t borrowed_pointers_followed() const { return pointers_followed() - owners_followed_; }

  bool is_optional() const;
  bool is_list() const { return as_list().has_value(); }

  // Returns the most elements that an array or a list can hold, or 0 if the type does not say.
  std::uint32_t capacity() const;

 private:
  // A list keeps its elements behind a pointer, and only the first `length` of them are alive.
  struct List {
    TypeMember length;
    TypeMember elements;
    std::uint32_t capacity = 0;
    Die element = {};  // where the pointer's own type does not say
  };

  void set_type(const Die& type);
  void open_rust_wrapper();
  void pass(Hop hop, std::uint32_t offset);
  void enter(const TypeMember& member);
  void follow(std::uint32_t offset = 0);
  bool unwrap();
  bool open_optional();
  std::optional<List> as_list() const;
  void take_member(const std::string& name);
  void take_index(std::uint32_t index);
  void take_dereference();
  Leaf variant_leaf(const TypeMember& tag) const;
  Leaf make_leaf(Format format) const;

  Types* types_;
  std::string path_;
  Die declared_;
  Die bare_;
  Die handle_target_;          // what an engine's void pointer is known to point at
  std::size_t dimension_ = 0;  // of an array that is partly indexed
  AccessPath route_;
  std::uint32_t bitfield_bits_ = 0;
  std::optional<double> scale_;
  int wrappers_left_ = 256;  // damaged DWARF may loop
  bool is_const_ = false;
  bool is_volatile_ = false;
  bool is_in_table_ = false;
  std::size_t owners_followed_ = 0;
  bool was_opened_ = false;  // the last step passed through one of Rust's wrappers or references
  bool has_arrow_ = false;   // the last step was a dereference
};

}  // namespace framelock::symbols
