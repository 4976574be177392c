#include "tools/formats/tuning_file.h"

#include <fmt/core.h>

#include <vector>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/toml.h"

namespace framelock::formats {
namespace fs = std::filesystem;

sim::Tuning parse_tuning(std::string_view toml, const fs::path& path) {
  const toml::table table = parse_toml(toml, path, "write key = number, such as gravity = 0.1");
  std::vector<TomlEntry> entries = entries_of(table, path);
  take_version(entries, path, "tuning", tuning_version);
  const auto model = take_entry(entries, "model");
  if (!model || !model->value->is_string()) {
    throw InputError(path, model ? model->line : 1,
                     "a tuning names its model, as in: model = \"friction\"; a replay names a "
                     "game file in a 'game' line");
  }
  sim::Tuning tuning =
      at_line(path, model->line, [&] { return sim::Tuning::defaults(find_model(model->text())); });
  for (const TomlEntry& entry : entries) {
    at_line(path, entry.line, [&] {
      const std::size_t key = find_key(tuning.model(), entry.key);
      tuning.values[key] =
          static_cast<std::int32_t>(TuningKey::of(tuning.model().keys[key]).to_raw(entry.number()));
    });
  }
  return tuning;
}

NamedTuning load_tuning(std::string_view reference, Overrides overrides, const fs::path& from) {
  const std::vector<std::string_view> names = element_names(built_in_tunings());
  NamedTuning named;
  if (const auto index = find_name(names, reference)) {
    named = built_in_tunings()[*index];
  } else {
    const fs::path path = resolve_path(from, reference);
    std::error_code ignored;
    if (reference.find_first_of("./\\") == std::string_view::npos && !fs::exists(path, ignored)) {
      throw InputError(fmt::format("{} is neither a file nor a built-in tuning; {}",
                                   quote(reference), suggest(reference, names)));
    }
    named = {path.stem().string(), path, parse_tuning(read_file(path, max_toml_bytes), path)};
  }
  named.tuning = with_overrides(named.tuning, overrides);
  return named;
}

}  // namespace framelock::formats
