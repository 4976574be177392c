#include "tools/maps/tiled/custom_types.h"

#include <algorithm>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::maps::tiled {
namespace {

constexpr std::size_t max_flags = 31;

std::vector<std::string_view> names_for(const CustomTypes::Enum& type, std::int64_t number) {
  std::vector<std::string_view> names;
  if (!type.is_flags && number >= 0 && number < std::ssize(type.values)) {
    names.emplace_back(type.values[number]);
  }
  for (std::size_t bit = 0; type.is_flags && bit < std::min(type.values.size(), max_flags); ++bit) {
    if ((number >> bit & 1) != 0) names.emplace_back(type.values[bit]);
  }
  return names;
}

}  // namespace

std::vector<Property> CustomTypes::flatten(const std::vector<RawProperty>& values) {
  std::vector<Property> properties;
  for (const RawProperty& value : values) {
    const std::size_t first = properties.size();
    add(value, 0, properties);
    for (std::size_t i = first; i < properties.size(); ++i) {
      spend({value.name});
      properties[i].whole = value.name;
    }
  }
  return properties;
}

std::vector<Property> CustomTypes::defaults(const Labels& labels, std::string_view use) {
  const Class* found = labels.classes.empty() ? nullptr : find_class(labels.classes[0], use);
  return found == nullptr ? std::vector<Property>() : flatten(found->members);
}

const CustomTypes::Class* CustomTypes::find_class(const std::string& name,
                                                  std::string_view use) const {
  for (auto [each, end] = classes.equal_range(name); each != end; ++each) {
    if (each->second.uses.empty() || each->second.uses.contains(use)) return &each->second;
  }
  return nullptr;
}

void CustomTypes::add(RawProperty value, int depth, std::vector<Property>& properties) {
  if (depth > max_property_depth) throw InputError("properties are nested too deeply");
  spend(value);
  if (value.type != "class" && value.type != "list")
    return add_single(value, depth > 0, properties);
  properties.push_back({value.name});
  if (value.type == "list") {
    for (RawProperty& item : value.parts) item.name = value.name;
  } else if (const Class* type = find_class(value.custom_type, "property")) {
    override_members(value.parts, std::exchange(value.parts, type->members));
  } else if (!value.custom_type.empty()) {
    missing_.insert(value.custom_type);
  }
  for (RawProperty& part : value.parts) add(std::move(part), depth + 1, properties);
}

void CustomTypes::add_single(const RawProperty& value, bool is_member,
                             std::vector<Property>& properties) {
  const auto add_named = [&](std::string name, std::string_view text) {
    spend({name, "", "", std::string(text)});
    properties.push_back({std::move(name), std::string(text)});
  };
  const auto type = enums.find(value.custom_type);
  const auto number = parse_integer(value.text);
  if (type != enums.end() && type->second.is_number && number) {
    // 0 switches the property off, as it does any other. But 1 is only a choice, and not `true`.
    add_named(*number == 0 ? value.name : "", value.text);
    for (const std::string_view name : names_for(type->second, *number))
      add_named(*number == 0 ? "" : value.name, name);
    return;
  }
  if (type == enums.end() && !value.custom_type.empty() && value.type == "int")
    missing_.insert(value.custom_type);
  properties.push_back({value.name, value.text, value.type == "object"});

  // Flags are joined by bare commas, and prose is not.
  const bool may_be_enum = !value.custom_type.empty() || (is_member && value.type.empty());
  const bool is_joined =
      value.text.find(',') != std::string::npos && value.text.find(", ") == std::string::npos;
  if (!may_be_enum || !is_joined) return;
  for (const std::string_view flag : split(value.text, ',')) add_named(value.name, flag);
}

void CustomTypes::override_members(std::vector<RawProperty>& members,
                                   const std::vector<RawProperty>& given) {
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < members.size(); ++i) places.emplace(members[i].name, i);
  for (const RawProperty& value : given) {
    const auto place = places.find(value.name);
    if (place == places.end()) {
      members.push_back(value);
    } else if (RawProperty& member = members[place->second]; member.type == "class") {
      override_members(member.parts, value.parts);
    } else {
      member.text = value.text;
      member.parts = value.parts;
    }
  }
}

// A few lines of classes within classes can stand for a great many values.
void CustomTypes::spend(const RawProperty& value) {
  bytes_.spend(sizeof(Property) + value.name.size() + value.text.size());
  if (value.type == "list") bytes_.spend(value.name.size() * value.parts.size());
}

}  // namespace framelock::maps::tiled
