#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace framelock::platformer {

// A List is a vector with no heap. Unused places are initialised only if their type does so.
template <class Item, std::size_t Capacity>
class List {
 public:
  constexpr std::size_t size() const { return size_; }
  constexpr bool is_full() const { return size_ == Capacity; }
  constexpr const Item& operator[](std::size_t index) const { return items_[index]; }
  constexpr const Item* begin() const { return items_.data(); }
  constexpr const Item* end() const { return begin() + size_; }
  constexpr Item* begin() { return items_.data(); }
  constexpr Item* end() { return begin() + size_; }

  constexpr void add(const Item& item) { items_[size_++] = item; }
  constexpr void clear() { size_ = 0; }

 private:
  std::uint32_t size_ = 0;
  std::array<Item, Capacity> items_;
};

}  // namespace framelock::platformer
