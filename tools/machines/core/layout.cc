#include "tools/machines/core/layout.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::machines {
using ipc::Range;
namespace {

constexpr std::size_t max_keys = 256;

bool is_global(const FramelockField& field) { return (field.type & FRAMELOCK_IS_GLOBAL_) != 0; }
std::uint32_t type_of(const FramelockField& field) { return field.type & ~FRAMELOCK_IS_GLOBAL_; }

// `what` is "field" or "key", and `whole` is what it lies in.
sim::StateField checked_field(const FramelockField& field, std::string_view what,
                              std::string_view whole, std::size_t room) {
  const auto refuse = [&](std::string_view why) {
    return InputError(fmt::format("the {} {} {}", what, quote(field.name), why));
  };
  const bool is_float = type_of(field) == FRAMELOCK_FLOAT;
  if (type_of(field) > FRAMELOCK_FLOAT ||
      (field.size != 4 && (is_float || field.size < 1 || field.size > 2))) {
    throw refuse(
        fmt::format("has {} bytes; it must be an integer of 1, 2 or 4, or a float", field.size));
  }
  if (field.scale > (is_float || *field.names != 0 ? 1 : formats::max_scale)) {
    throw refuse(fmt::format("has a scale of {}; the limit is {}, and 1 for a float or an enum",
                             field.scale, formats::max_scale));
  }
  const std::uint64_t last_seat = field.stride == 0 ? 0 : std::max(field.seats, 1U) - 1;
  const std::uint64_t end = field.offset + last_seat * field.stride + field.size;
  if (end > room) {
    throw refuse(fmt::format("is outside the {}: it ends at byte {} of {}", whole, end, room));
  }
  sim::StateField checked(field);
  checked.choices = formats::parse_choices(field.names, "the field " + quote(field.name));
  return checked;
}

sim::StateField field_of(const FramelockField& field, const Description& description) {
  if (!is_global(field)) return checked_field(field, "field", "state", description.core.state_size);
  if (field.offset == ipc::no_offset) {
    throw InputError(fmt::format(
        "the field {} is not one of the library's own variables; it may be const, or on the heap",
        quote(field.name)));
  }
  return checked_field(field, "field", "globals", description.snapshot_size);
}

std::vector<sim::StateField> checked_fields(const Description& description, int player_count) {
  std::vector<sim::StateField> fields;
  for (const FramelockField& field : description.fields) {
    fields.push_back(field_of(field, description));
    if (field.stride != 0 && std::cmp_less(field.seats, player_count)) {
      throw InputError(fmt::format("the field {} has room for {}, not {}", quote(field.name),
                                   counted(field.seats, "player"), player_count));
    }
  }
  return fields;
}

sim::StateField key_field_of(const FramelockKey& key, std::size_t tuning_size) {
  sim::StateField field = checked_field(key.field, "key", "tuning", tuning_size);
  if (field.name.empty() || field.name.find('=') != std::string::npos) {
    throw InputError(fmt::format("a key cannot be named {}", quote(field.name)));
  }
  if (key.min != 0 || key.max != 0) {
    field.min = std::max<std::int64_t>(key.min, field.min);
    field.max = std::min<std::int64_t>(key.max, field.max);
  }
  return field;
}

std::vector<Range> uncovered_by(const Description& description) {
  std::vector<bool> is_covered(description.core.state_size);
  for (const FramelockField& field : description.fields) {
    if (is_global(field)) continue;
    for (std::size_t seat = 0; seat < (field.stride == 0 ? 1 : field.seats); ++seat) {
      std::fill_n(is_covered.begin() + static_cast<int>(field.offset + seat * field.stride),
                  field.size, true);
    }
  }
  std::vector<Range> ranges;
  for (std::uint32_t at = 0; at < is_covered.size(); ++at) {
    if (is_covered[at]) continue;
    if (ranges.empty() || ranges.back().end != at) ranges.push_back({at});
    ranges.back().end = at + 1;
  }
  return ranges;
}

std::vector<Range> view_of(std::vector<sim::StateField> fields, std::uint32_t seats) {
  // Copying a gap this wide costs about as much as beginning another copy.
  constexpr std::uint32_t widest_gap = 16;
  std::ranges::sort(fields, {}, &sim::StateField::offset);
  std::vector<Range> view;
  for (const sim::StateField& field : fields) {
    if (view.empty() || field.offset > view.back().end + widest_gap) view.push_back({field.offset});
    view.back().end =
        std::max(view.back().end, field.offset + (seats - 1) * field.stride + field.size);
  }
  return view;
}

std::size_t checked_snapshot_size(const Description& description) {
  constexpr std::size_t max_megabytes = 1024;
  if (description.snapshot_size >> 20 >= max_megabytes) {
    throw InputError(fmt::format("its globals take {} MiB; the limit is {}",
                                 description.snapshot_size >> 20, max_megabytes));
  }
  return description.snapshot_size;
}

}  // namespace

void check_core(const FramelockCore& core) {
  if (core.version == 0) throw InputError("its version is 0; set it to FRAMELOCK_CORE_VERSION");
  check_version("core", std::to_string(core.version), FRAMELOCK_CORE_VERSION);
  if (core.state_size > FRAMELOCK_MAX_STATE_BYTES || core.tuning_size > FRAMELOCK_MAX_STATE_BYTES) {
    throw InputError(fmt::format("its state has {} bytes and its tuning {}; the limit is {}",
                                 core.state_size, core.tuning_size, FRAMELOCK_MAX_STATE_BYTES));
  }
  if (core.start == nullptr || core.tick == nullptr || core.fields == nullptr ||
      core.field_count == 0) {
    throw InputError("a core needs start, tick and at least one field");
  }
  if (core.field_count > formats::max_game_columns || core.key_count > max_keys) {
    throw InputError(fmt::format("it has {} fields and {} keys; the limits are {} and {}",
                                 core.field_count, core.key_count, formats::max_game_columns,
                                 max_keys));
  }
  if ((core.key_count > 0 && core.keys == nullptr) ||
      (core.tuning_size > 0) != (core.default_tuning != nullptr)) {
    throw InputError("keys need their list, a default_tuning and its tuning_size");
  }
}

CoreLayout::CoreLayout(const Description& description, int player_count)
    : state_size(description.core.state_size),
      tuning_size(description.core.tuning_size),
      snapshot_size(checked_snapshot_size(description)),
      buttons(description.core.buttons),
      body_width(description.core.body_width),
      body_height(description.core.body_height),
      fields(checked_fields(description, player_count)),
      columns(formats::columns_of(fields)),
      uncovered(uncovered_by(description)),
      default_tuning(description.default_tuning) {
  view = view_of(fields, player_count);
  fields_in_view = fields;
  for (const Range range : view) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const std::uint32_t within = fields[i].offset - range.begin;
      if (within < range.size()) fields_in_view[i].offset = view_size + within;
    }
    view_size += range.size();
  }
  for (const FramelockKey& listed : description.keys) {
    const sim::StateField& field = key_fields.emplace_back(key_field_of(listed, tuning_size));
    const auto is_twin = [&](const auto& key) { return equal_ignoring_case(key.name, field.name); };
    if (std::ranges::any_of(keys, is_twin)) {
      throw InputError(fmt::format("two keys are named {}", quote(field.name)));
    }
    keys.push_back(formats::TuningKey::of(formats::column_of(field)));
  }
  default_tuning.resize(tuning_size + sim::StateField::slack);
}

}  // namespace framelock::machines
