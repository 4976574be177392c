#include "tools/formats/tuning.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
#include <vector>

#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/line_reader.h"
#include "tools/formats/text.h"

namespace framelock::formats {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_tuning_bytes = 65'536;
// toml++ recurses for each part of a dotted key, with no limit of its own.
constexpr std::ptrdiff_t max_dots = 2'000;

constexpr std::string_view modern_toml = R"(
model = "momentum"
coyote_frames = 6
jump_buffer_frames = 6
corner_correction = 4
max_fall_speed = 300
)";

struct Entry {
  std::string key;
  const toml::node* value = nullptr;
  std::size_t line = 0;
};

toml::table parse_toml(std::string_view text, const fs::path& path) {
  // Going by lines first gives a wrong encoding the same clear message as in other files.
  std::istringstream stream{std::string(text)};
  LineReader lines(stream, path);
  std::ptrdiff_t dots = 0;
  while (const auto line = lines.next()) {
    dots += std::ranges::count(*line, '.');
    if (dots > max_dots) lines.fail(fmt::format("the file has more than {} dots", max_dots));
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(
        path, error.source().begin.line,
        fmt::format("{} (write key = number, such as gravity = 0.1)", error.description()));
  }
}

std::vector<Entry> entries_in_order(const toml::table& table, const fs::path& path) {
  std::vector<Entry> entries;
  for (const auto& [key, value] : table) {
    entries.push_back({lowered(key.str()), &value, key.source().begin.line});
  }
  std::ranges::sort(entries, {}, &Entry::line);
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    if (const auto first = std::ranges::find(entries, entry->key, &Entry::key); first != entry) {
      throw InputError(path, entry->line,
                       fmt::format("{} is already set on line {}", quote(entry->key), first->line));
    }
  }
  return entries;
}

double number_of(const Entry& entry) {
  if (!entry.value->is_number()) {
    throw InputError(fmt::format("{} must be a number, without quotes", entry.key));
  }
  const auto* integer = entry.value->as_integer();
  return integer != nullptr ? static_cast<double>(integer->get()) : entry.value->value_or(0.0);
}

}  // namespace

sim::Tuning parse_tuning(std::string_view toml, const fs::path& path) {
  const toml::table table = parse_toml(toml, path);
  std::vector<Entry> entries = entries_in_order(table, path);

  if (const auto version = std::ranges::find(entries, "version", &Entry::key);
      version != entries.end()) {
    at_line(path, version->line, [&] {
      check_version("tuning", fmt::format("{}", number_of(*version)), tuning_version);
    });
    entries.erase(version);
  }
  const auto model = std::ranges::find(entries, "model", &Entry::key);
  if (model == entries.end() || !model->value->is_string()) {
    throw InputError(path, model == entries.end() ? 1 : model->line,
                     "a tuning names its model, as in: model = \"friction\"");
  }
  sim::Tuning tuning = at_line(path, model->line, [&] {
    return sim::Tuning::defaults(find_model(trim(model->value->as_string()->get())));
  });
  entries.erase(model);

  for (const Entry& entry : entries) {
    at_line(path, entry.line, [&] {
      const std::size_t key = find_key(tuning.model(), entry.key);
      tuning.values[key] = to_raw(tuning.model().keys[key], number_of(entry));
    });
  }
  return tuning;
}

std::string format_tuning(const sim::Tuning& tuning) {
  std::string text =
      fmt::format("version = {}\nmodel = \"{}\"\n", tuning_version, tuning.model().name);
  for (std::size_t i = 0; const sim::Key& key : tuning.model().keys) {
    const std::string line =
        fmt::format("{} = {}", key.name, format_value(key, tuning.effective(i)));
    text += tuning[i++] == sim::Key::unset
                ? fmt::format("# {} (follows {} until it is set)\n", line, key.follows)
                : fmt::format("{}  # {}\n", line, key.unit.name);
  }
  return text;
}

std::span<const NamedTuning> built_in_tunings() {
  static const std::vector<NamedTuning> tunings = [] {
    std::vector<NamedTuning> all;
    for (std::uint32_t i = 0; const sim::Model& model : sim::models()) {
      all.push_back({std::string(model.name), {}, sim::Tuning::defaults(i++)});
    }
    all.push_back({"modern", {}, parse_tuning(modern_toml, "modern")});
    return all;
  }();
  return tunings;
}

NamedTuning load_tuning(std::string_view reference, Overrides overrides, const fs::path& from) {
  std::vector<std::string_view> names;
  for (const NamedTuning& each : built_in_tunings()) names.emplace_back(each.name);

  NamedTuning named;
  if (const auto index = find_name(names, reference)) {
    named = built_in_tunings()[*index];
  } else {
    const fs::path path = resolve(from, reference);
    std::error_code ignored;
    if (reference.find_first_of("./\\") == std::string_view::npos && !fs::exists(path, ignored)) {
      throw InputError(fmt::format("{} is neither a file nor a built-in tuning; {}",
                                   quote(reference), suggest(reference, names)));
    }
    named = {path.stem().string(), path, parse_tuning(read_file(path, max_tuning_bytes), path)};
  }
  named.tuning = with_overrides(named.tuning, overrides);
  return named;
}

}  // namespace framelock::formats
