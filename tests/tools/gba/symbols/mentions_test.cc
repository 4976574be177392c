#include "tools/gba/symbols/mentions.h"

#include "third_party/catch2.h"

namespace framelock::symbols {
namespace {

// A letter for each mention of what the path names.
std::string kinds_of_mentions(const std::string& source, std::string_view path_text) {
  const Path path = parse_path(path_text);
  std::string kinds;
  for (const Mention& mention :
       find_mentions(without_comments(source), path.variable, path.steps, 0)) {
    kinds += "rw?"[static_cast<int>(mention.kind)];
  }
  return kinds;
}

TEST_CASE("a mention in a source is a read, a write, unclear, or of something else") {
  const auto [source, path, kinds] = GENERATE(table<std::string, std::string, std::string>({
      {"y = x + 1; if (x) y += k & x; return x == 2;", "x", "rrrr"},
      {"x = 1; ++x; x--; x <<= 1; if (k) x |= 2; a = 1, x = 2;", "x", "wwwwww"},
      {"p = &x; BUMP(x); int& r = x;\n#define HURT x--", "x", "????"},
      {"int x; int a = 1, x;\nextern int *b, x;\nvoid f(int x);", "x", ""},
      {"xs = e.x + p->x; /* x = 1; */ s = \"\\\"x++\"; c = '\"'; // x++\r\nx++;", "x", "w"},
      {"hero.y = 1; hero.x = 2; hero = other; y = hero.x;", "hero.x", "wwr"},
      {"hero.update(); draw(hero);", "hero.x", "??"},
      {"all[ids[i]].x += 1; all[0].y = 0;", "all[2].x", "w"},
  }));
  CAPTURE(source);
  CHECK(kinds_of_mentions(source, path) == kinds);
}

}  // namespace
}  // namespace framelock::symbols
