#pragma once

// Each game states the columns of its trace when it runs. This file also reads and writes values.

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sim/engine/state_fields.h"

namespace framelock::formats {

inline constexpr std::size_t max_game_columns = 4096;
inline constexpr std::size_t max_name_bytes = 100;      // of a column, or of a choice
inline constexpr std::int64_t max_scale = 100'000'000;  // so a fraction has at most 8 decimals

// A value is what one column holds on one frame.
struct Value {
  static constexpr std::int64_t unreadable = std::numeric_limits<std::int64_t>::min();

  std::int64_t raw = 0;
  const std::string* word = nullptr;  // in place of `raw`, in a column of words
};

// This type holds any signed or unsigned 64-bit number.
__extension__ using Integer = __int128;

struct Column {
  enum class Kind : std::uint8_t {
    whole,
    fraction,  // 1/scale
    float32,   // the bits of a float
    float64,
    choice,
    buttons,  // the bits of a Pad
    word,     // any text, which may spell a number
  };
  using Choice = std::pair<std::int64_t, std::string>;

  std::string name;
  Kind kind = Kind::whole;
  std::int64_t scale = 1;
  std::vector<Choice> choices = {};
  bool is_of_world = false;  // every seat's row has the same value
  // These bound the raw values that the state can hold.
  std::int64_t min = Value::unreadable + 1;
  std::int64_t max = std::numeric_limits<std::int64_t>::max();
  bool is_unsigned64 = false;       // a raw value below 0 stands for one of 2^63 or more
  bool has_stated_scale = false;    // its unit is known, even if the scale is 1
  std::string why_unmeasured = {};  // the error for naming a column that has no values

  // Sets `min` and `max` to those of an integer.
  void hold_bits(int bits, bool is_signed);

  // A fraction is shown in 1/steps: 10,000, or as many more as tell its raw values apart.
  std::int64_t steps() const;

  // Wraps bits that were really read, even if they equal Value::unreadable.
  Value value_of(std::int64_t raw) const {
    return raw != Value::unreadable ? Value{raw} : value_of_top_bit();
  }

  std::string text(Value value) const;

  // Returns the raw value with the sign that its type gives it, or nullopt if it is unreadable.
  std::optional<Integer> integer(Value value) const;

  // Returns the number as a trace shows it, or nullopt if the value is not a number.
  std::optional<double> number(Value value) const;

  // Works like `number`, but does not round a fraction.
  std::optional<double> exact_number(Value value) const {
    if (kind != Kind::fraction || value.raw == Value::unreadable || is_unsigned64)
      return number(value);
    return static_cast<double>(value.raw) / static_cast<double>(scale);
  }

  // These throw if the text is not a value of this column.
  std::int64_t nearest_raw(std::string_view text) const;
  Integer parse_whole(std::string_view text) const;
  double parse_shown(std::string_view text) const;   // rounded as the column's own values are
  std::string respelt(std::string_view text) const;  // as the column would write it

 private:
  Value value_of_top_bit() const;
};

// Reads the names of an enum's values, as in "idle run fall=8". `owner` starts an error's message.
std::vector<Column::Choice> parse_choices(std::string_view text, std::string_view owner);

Column column_of(const sim::StateField& field);
std::vector<Column> columns_of(std::span<const sim::StateField> fields);

inline constexpr std::size_t frame_column = 0;
inline constexpr std::size_t player_column = 1;
inline constexpr std::size_t buttons_column = 2;
inline constexpr std::size_t first_game_column = 3;

// Reads `fields` from the state into the row, starting at the game's first column.
inline void read_fields(std::span<const sim::StateField> fields, const std::uint8_t* state,
                        std::size_t seat, std::span<Value> row) {
  for (Value* value = &row[first_game_column]; const sim::StateField& field : fields) {
    value++->raw = field.read(state, seat);
  }
}

// Returns whether the column is a result of the frame, unlike `frame`, `player` and `buttons`.
bool holds_state(std::string_view name);

// Holds `frame`, `player` and `buttons`, then the game's columns, then those only for conditions.
class Columns {
 public:
  // Throws on too many columns, on a name that is empty or too long, and on a repeated name.
  explicit Columns(std::vector<Column> own, std::vector<Column> untraced = {});

  // Returns these columns with one more that is traced.
  Columns with(Column last) const;

  const Column& operator[](std::size_t index) const { return all_[index]; }
  std::span<const Column> traced() const { return std::span(all_).first(traced_); }
  std::vector<std::string> traced_names() const;

  // These ignore letter case. `index_of` throws on an unknown name, and suggests the nearest.
  std::optional<std::size_t> find(std::string_view name) const;
  std::size_t index_of(std::string_view name) const;

  // These columns have a meaning to the tools.
  std::optional<std::size_t> x, y, vx, vy, on_ground, status;
  // If the columns are fixed, a golden with another column or word is damaged, not out of date.
  bool are_fixed = false;

 private:
  std::vector<Column> all_;
  std::size_t traced_;
  std::unordered_map<std::string, std::size_t> by_name_;  // in lower case
};

}  // namespace framelock::formats
