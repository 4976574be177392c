#include <sstream>

#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/formats/cell.h"
#include "tools/formats/trace_reader.h"
#include "tools/verify/verify.h"

namespace framelock::testing {
namespace {

struct Suite : Scratch {
  Suite() {
    write("a.level", ".1.\n###\n");
    write("a.replay", "level a.level\ntuning friction\n2 -\n");
  }

  verify::Verdict against(const std::string& golden) const {
    write("a.golden.csv", golden);
    machines::Loader loader;
    return verify::verify_replay(path() / "a.replay", loader);
  }

  verify::Comparison diff(const std::string& a, const std::string& b) const {
    return verify::diff(write("a.csv", a), write("b.csv", b));
  }
};

TEST_CASE("a golden as a spreadsheet saves it is the clean golden") {
  const std::string clean = "# level fnv1a:00c0ffee\nframe,x,facing\n1,1.5,right\n2,-0.0003,left\n";
  const std::string saved = GENERATE_COPY(
      std::string(clean), replaced(clean, "\n", "\r\n"), "\xEF\xBB\xBF" + clean,
      replaced(clean, "1,1.5", "1.0,1.50"), replaced(clean, "-0.0003", "-3E-04"),
      replaced(clean, ",", " ,\t"), replaced(clean, "\n", ",,\n,,\n\n"),
      replaced(clean, "left\n", "LEFT # turned"), replaced(clean, "frame,x", "Frame,X"),
      replaced(clean, ",", ";"), replaced(clean, ",", "\t"),
      replaced(replaced(replaced(clean, ",", ";"), ".", ","), "\n", ";;\n;;\n"),
      std::string("\"# level fnv1a:00c0ffee\",\"\",\"\"\n\"facing\",\"x\",\"frame\"\n"
                  "\"right\",\"1.5\",\"1\"\n\"left\",\"-0.0003\",\"2\"\n"));
  std::istringstream stream(saved);
  CHECK(formats::TraceReader(stream, "a.csv", formats::TraceReader::Source::golden)
            .provenance()
            .level == "fnv1a:00c0ffee");
  const verify::Comparison comparison = Suite().diff(saved, clean);
  CHECK_FALSE(comparison.divergence);
  CHECK(comparison.unchecked.empty());
  CHECK(comparison.old_frames == 2);
}

TEST_CASE_METHOD(Suite, "a bad golden of the built-in physics names the line and the cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", ":1: there is no line of column names"},
      {"frame,player,buttons\n", ":1: no column holds any state"},
      {"frame,speed\n", ":1: unknown column 'speed'"},
      {"x,X\n", ":1: column 'X' is there twice"},
      {"frame;x\n1;1.234,5\n", ":2: x must be a number, not '1.234,5'"},
      {"frame;x\n1,1.5\n", ":2: the row has no value for x"},
      {"frame,x\n1\n", ":2: the row has no value for x"},
      {"frame,x\n1,1,5\n", ":2: the row has more values"},
      {"\nx\nframe,x\n", ":3: the row has more values than there are columns; line 2 names 1"},
      {"frame,x\n1,\"1,5\"\n", ":2: x must be a number"},
      {"frame,x\n1,#REF!\n", ":2: x must be a number, not '#REF!'"},
      {"frame,x\n1,nan\n", ":2: x must be a number"},
      {"frame,x\n1.5,1\n", ":2: frame must be a whole number"},
      {"frame,facing\n1,up\n", ":2: unknown facing 'up'"},
      {"version https://git-lfs.github.com/spec/v1\n", ":1: this is a Git LFS pointer"},
      {"# framelock trace 2\nx\n", ":1: this trace is version 2"},
  }));
  const verify::Verdict verdict = against(text);
  REQUIRE(verdict.error);
  CHECK_THAT(verdict.error->what(), Catch::Contains("a.golden.csv" + message));
}

TEST_CASE_METHOD(Suite, "diff finds the first difference between any two CSV files") {
  const verify::Comparison comparison = diff("dash_timer,note,only_a\n3,\"a,b\",0\n2,#1,0\n1,x,0\n",
                                             "note;dash_timer\na,b;3.0\n#2;2\ny;0\n");
  CHECK(comparison.unchecked == std::vector<std::string>{"only_a"});
  REQUIRE(comparison.divergence);
  CHECK(comparison.divergence->frame == 2);
  REQUIRE(comparison.divergence->mismatches.size() == 1);
  const auto& [column, before, now] = comparison.divergence->mismatches[0];
  CHECK(column + ' ' + before + ' ' + now == "note #1 #2");
}

TEST_CASE_METHOD(Suite, "diff tells a file that ends early, and refuses two with nothing shared") {
  CHECK(diff("hp\n1\n2\n", "hp\n1\n").divergence.value().kind ==
        verify::Divergence::Kind::new_ends);
  CHECK_THROWS_WITH(diff("frame,hp\n1,1\n", "frame,mp\n1,1\n"),
                    Catch::Contains("b.csv:1: the traces share no state column"));
}

TEST_CASE("any text in a cell reads back as itself, and is no formula") {
  const std::string text = GENERATE("=1+1", "+x", "-x", "@a", "'q", "'=", "a,b", "a;b", "a\"b",
                                    "#1", "a # b", "two\nlines", "\nlate", "-", "-1.5");
  const std::string cell = formats::escape_cell(text);
  if (text != "-" && text != "-1.5") CHECK(cell.find_first_of("=+-@") != 0);
  std::istringstream stream("a,b\n1," + cell + '\n');
  formats::TraceReader trace(stream, "a.csv", formats::TraceReader::Source::golden);
  CHECK(trace.next()->at(1) == text);
}

TEST_CASE("a golden's head keeps any key and value") {
  const formats::Provenance source{.model = "game",
                                   .values = {{"Top speed", "1.5"}, {"name", "a=b,\n#\"%"}},
                                   .setup = "fnv1a:00000001",
                                   .code = "fnv1a:00000002",
                                   .emulator = "0.10.5"};
  std::istringstream stream(source.lines() + "x\n");
  CHECK(formats::TraceReader(stream, "a.csv", formats::TraceReader::Source::golden).provenance() ==
        source);
}

}  // namespace
}  // namespace framelock::testing
