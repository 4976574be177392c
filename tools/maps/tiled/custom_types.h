#pragma once

// Tiled's properties may be classes, enums and lists. A map holds only what differs from the
// defaults, and may hold an enum as a number; the rest is in the project.

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tools/maps/map.h"

namespace framelock::maps::tiled {

inline constexpr int max_property_depth = 32;

// A property as a file holds it.
struct RawProperty {
  std::string name;
  std::string type = {};         // such as "bool" or "class"; JSON gives none for a class's member
  std::string custom_type = {};  // the name of a class or an enum
  std::string text = {};
  std::vector<RawProperty> parts = {};  // a class's members, or a list's items
};

class CustomTypes {
 public:
  struct Class {
    std::vector<RawProperty> members;
    std::set<std::string, std::less<>> uses;  // such as "tile"; none if it may be anything's
  };

  struct Enum {
    std::vector<std::string> values;
    bool is_number = false;
    bool is_flags = false;
  };

  std::multimap<std::string, Class> classes;
  std::map<std::string, Enum> enums;

  // Returns each single value within these, under the name of its own member or list.
  std::vector<Property> flatten(const std::vector<RawProperty>& values);

  // Returns the members of the labels' class, if the project allows that class for a `use`.
  std::vector<Property> defaults(const Labels& labels, std::string_view use);

  // Returns the types that could not be read in full, because the project lacks them.
  const std::set<std::string>& missing() const { return missing_; }

 private:
  const Class* find_class(const std::string& name, std::string_view use) const;
  void add(RawProperty value, int depth, std::vector<Property>& properties);
  void add_single(const RawProperty& value, bool is_member, std::vector<Property>& properties);
  void override_members(std::vector<RawProperty>& members, const std::vector<RawProperty>& given);
  void spend(const RawProperty& value);

  std::set<std::string> missing_;
  Quota bytes_{256 << 20, "the properties, with the defaults of their classes, are too many"};
};

}  // namespace framelock::maps::tiled
