#pragma once

// What the types of Rust's standard library hold, which is not what their private fields show.

#include <optional>

#include "tools/gba/symbols/types.h"

namespace framelock::symbols {

// Returns the member that a wrapper such as RefCell, Rc or String stands for, or else null.
const TypeMember* rust_content(Types& types, const Die& bare);

// Returns whether Rust follows this pointer unasked, as it does a reference, a Box and an Rc.
bool is_rust_reference(const Die& bare);

// Returns whether that pointer, or an Rc, owns what it points at.
bool is_rust_owner(const Die& bare);

// Returns whether the struct is agb's own bookkeeping, such as a sprite or a ButtonController, and
// so no part of the game's state.
bool is_private_to_agb(const Types& types, const Die& bare);

// A Vec or a slice.
struct RustList {
  TypeMember length;
  TypeMember pointer;
  Die element;
};

std::optional<RustList> rust_list(Types& types, const Die& bare);

}  // namespace framelock::symbols
