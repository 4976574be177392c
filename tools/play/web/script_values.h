#pragma once

// Values cross between the module and JavaScript field by field. A JSON library would make the
// module a tenth larger.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace framelock::web {

// These are the named arguments of a call.
class Arguments {
 public:
  virtual ~Arguments() = default;

  // Returns a text or an array of bytes, unless it was left out.
  virtual std::optional<std::string> bytes(const char* name) const = 0;
  // Returns a number or a flag, which is 0 if it was left out.
  virtual std::uint32_t number(const char* name) const = 0;

  std::string text(const char* name) const { return bytes(name).value_or(""); }
};

// This builds an object for JavaScript. A list ignores the names of its elements.
class Answer {
 public:
  virtual ~Answer() = default;

  virtual void null(const char* name) = 0;
  virtual void flag(const char* name, bool value) = 0;
  virtual void number(const char* name, double value) = 0;
  virtual void text(const char* name, std::string_view value) = 0;
  virtual void bytes(const char* name, std::span<const std::byte> value) = 0;

  // Whatever comes before the matching `end` goes into these.
  virtual void begin_object(const char* name) = 0;
  virtual void begin_list(const char* name) = 0;
  virtual void end() = 0;
};

}  // namespace framelock::web
