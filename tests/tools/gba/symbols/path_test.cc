#include "tools/gba/symbols/path.h"

#include "third_party/catch2.h"
#include "tools/base/error.h"
#include "tools/gba/symbols/names.h"

namespace framelock::symbols {

TEST_CASE("a path reads with C's precedence") {
  const PathStep star{.kind = PathStep::Kind::dereference};
  const PathStep x{.member = "x"};
  CHECK(parse_path("game::hero.pos.x") == Path{"", "game::hero", {{.member = "pos"}, x}});
  CHECK(parse_path(" p -> x ") == Path{"", "p", {star, x}});
  CHECK(parse_path("(*p).x") == Path{"", "p", {star, x}});
  CHECK(parse_path("*p.x") == Path{"", "p", {x, star}});
  CHECK(parse_path("a[0x10].x") == Path{"", "a", {{PathStep::Kind::index, "", 16}, x}});
  CHECK(parse_path("'a.c:3'::n") == Path{"a.c:3", "n"});
  CHECK(parse_path("Pool<Box<int>, 2>::n") == Path{"", "Pool<Box<int>, 2>::n"});
}

TEST_CASE("a malformed or oversized path is refused") {
  for (const char* text :
       {"", "a.", "a[", "a[-1]", "a[4294967296]", "(a", "a b", "a::", "'a", "a<"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(parse_path(text), InputError);
  }
  CHECK_THROWS_WITH(parse_path("a+1"), Catch::Contains("character 2"));
  CHECK(parse_path(std::string(32, '*') + "p").steps.size() == 32);
  CHECK_THROWS_WITH(parse_path(std::string(33, '*') + "p"), Catch::Contains("at most 32"));
  CHECK_THROWS_WITH(parse_path(std::string(1000, '(')), Catch::Contains("at most 32"));
  CHECK_THROWS_WITH(parse_path(std::string(1025, 'a')), Catch::Contains("at most 1024"));
}

TEST_CASE("symbols are spelt as in their source") {
  CHECK(demangle("_ZN2bn4core6updateEv.constprop.0") == "bn::core::update()");
  CHECK(demangle("count.lto_priv.1") == "count");
  CHECK(demangle("_ZN4game4HERO17h0123456789abcdefE") == "game::HERO");
  CHECK(demangle("_RNvNtCs1a2B_4game5world4HERO") == "game::world::HERO");
  CHECK(demangle("_ZN4game19_agb_main_func_12345inner17h0123456789abcdefE.llvm.7") == "game::main");
  CHECK(plain_name("_RINvCs1a2B_4game5counthEB2_") == "game::count");
  CHECK(plain_name("_ZN42_$LT$game..Hero$u20$as$u20$game..Scene$GT$3run17h0123456789abcdefE") ==
        "game::Hero::run");
  CHECK(without_signature("void a::f<int, 2>(void (*)(int)) const") == "a::f<int, 2>");
  CHECK(without_signature("f(int)::count") == "f::count");
}

}  // namespace framelock::symbols
