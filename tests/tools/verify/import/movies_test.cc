#include <zip.h>
#include <zlib.h>
#include <zstd.h>

#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/base/error.h"
#include "tools/formats/buttons.h"
#include "tools/formats/movies/movie.h"
#include "tools/formats/replay_writer.h"
#include "tools/maps/load_level.h"
#include "tools/verify/import/import.h"

namespace framelock::formats {
namespace {

using Catch::Contains;
using testing::replaced;

constexpr std::string_view header = "MovieVersion BizHawk v2.0.0\nAuthor \xE9\nPlatform GBA\n";
constexpr std::string_view input_log =
    "[Input]\n"
    "LogKey:#Tilt X|Light Sensor|Tilt Y|Tilt Z|Up|Down|Left|Right|Start|Select|B|A|L|R|Power|\n"
    "|    0,    0,    0,    0,...........|\n"
    "| -120,   80,    0,    0,...R...A...|\n"
    "|    0,    0,    0,    0,..L..s...r.|\n"
    "[/Input]\n";

std::string bk2(std::string_view header_text, std::string_view log_text, const char* save_name = "",
                std::string_view save = "") {
  const testing::Scratch scratch;
  zip_t* zip = zip_open((scratch / "m.zip").c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, text] :
       {std::pair("Header.txt", header_text), {"Input Log.txt", log_text}, {save_name, save}}) {
    if (text.empty()) continue;
    zip_file_add(zip, name, zip_source_buffer(zip, text.data(), text.size(), 0), 0);
  }
  REQUIRE(zip_close(zip) == 0);
  return scratch.read("m.zip");
}

// One pad is present, and the input starts at 0x100.
std::string vbm(const std::vector<std::uint16_t>& words) {
  std::string bytes = "VBM\x1A\x01";
  bytes.resize(0x100);
  bytes[0x0C] = static_cast<char>(words.size() - 1);
  bytes[0x15] = bytes[0x16] = bytes[0x3D] = 1;
  return bytes.append(reinterpret_cast<const char*>(words.data()), 2 * words.size());
}

std::string with_byte(std::string bytes, std::size_t at, char value) {
  bytes[at] = value;
  return bytes;
}

std::vector<sim::Pad> pads(std::initializer_list<std::string_view> frames) {
  std::vector<sim::Pad> all;
  for (const std::string_view buttons : frames) all.push_back(parse_buttons(buttons));
  return all;
}

TEST_CASE("a bk2's columns are found by name, with either line ending") {
  const auto expected = pads({"-", "RIGHT+A", "LEFT+SELECT+R"});
  CHECK(parse_bk2(bk2(header, input_log), "m").pads == expected);
  CHECK(
      parse_bk2(bk2(replaced(header, "\n", "\r\n"), replaced(input_log, "\n", "\r\n")), "m").pads ==
      expected);
  const std::string_view gbahawk =
      "[Input]\nLogKey:#P1 Power|#P1 A|P1 R|P1 Select|P1 Right|P1 Left|\n"
      "|.|.....|\n|.|A..R.|\n|.|.rs.L|\n[/Input]";
  CHECK(parse_bk2(bk2(header, gbahawk), "m").pads == expected);
}

TEST_CASE("a bk2 that cannot become a replay is refused with the reason") {
  const auto parse = [](std::string_view head, std::string_view log) {
    return parse_bk2(bk2(head, log), "m.bk2");
  };
  CHECK_THROWS_WITH(parse("Platform NES\n", input_log), Contains("NES"));
  CHECK_THROWS_WITH(parse("Platform GBA\r\nStartsFromSavestate True\r\n", input_log),
                    Contains("save state"));
  CHECK_THROWS_WITH(parse(header, ""), Contains("no Input Log.txt"));
  CHECK_THROWS_WITH(parse(header, replaced(input_log, "Tilt Z", "Input Length")),
                    Contains("not frames"));
  CHECK_THROWS_WITH(parse(header, replaced(input_log, "[/Input]\n", "")), Contains("cut short"));
  CHECK_THROWS_WITH(parse(header, replaced(input_log, "A...|", "A..|")), Contains("Log.txt:4:"));
  CHECK_THROWS_WITH(parse(header, replaced(input_log, "A...|", "A....|")), Contains("Log.txt:4:"));
  CHECK_THROWS_WITH(parse_bk2("GIF89a", "m.bk2"), Contains("not a BizHawk movie"));
}

TEST_CASE("a bk2 that is cut or damaged anywhere is refused, or reads as it did") {
  const std::string bytes = bk2(header, input_log);
  const Movie whole = parse_bk2(bytes, "m");
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    CAPTURE(at);
    REQUIRE_THROWS_AS(parse_bk2(bytes.substr(0, at), "m"), InputError);
    std::vector<sim::Pad> read;
    try {
      read = parse_bk2(with_byte(bytes, at, static_cast<char>(bytes[at] ^ 4)), "m").pads;
    } catch (const InputError&) {
      continue;
    }
    REQUIRE(read == whole.pads);
  }
}

TEST_CASE("a bk2 brings its save, plain, packed or under BizHawk 1's header") {
  constexpr std::string_view head = "Platform GBA\r\nStartsFromSaveRam True\r\n";
  const std::string save(512, 'S');
  std::string packed(100, '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), save.data(), save.size(), 1));
  const std::string old = std::string("GBABATT\0\0\0\0\0\0\2\0\0", 16) + save;
  CHECK(parse_bk2(bk2(head, input_log, "MovieSaveRam.bin", save), "m").save == save);
  CHECK(parse_bk2(bk2(head, input_log, "MovieSaveRam.bin", old), "m").save == save);
  CHECK(parse_bk2(bk2(head, input_log, "MovieSaveRam.bin.zst", packed), "m").save == save);
  CHECK(parse_bk2(bk2(header, input_log, "MovieSaveRam.bin", save), "m").save.empty());
  CHECK_THROWS_WITH(parse_bk2(bk2(head, input_log), "m"), Contains("holds no MovieSaveRam"));
  CHECK_THROWS_WITH(parse_bk2(bk2(head, input_log, "MovieSaveRam.bin", packed.substr(0, 9)), "m"),
                    Contains("damaged"));
}

TEST_CASE("a vbm brings its flash, or its EEPROM if that is in use") {
  const testing::Scratch scratch;
  const auto with_chips = [&](char uses_eeprom) {
    const std::string chips = std::string(20, '\0') + uses_eeprom + std::string(512 + 16, '\0') +
                              std::string("\0\2\0\0", 4) + std::string(0x2000, 'E') +
                              std::string("\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0", 16) +
                              std::string(0x2'0000, 'F');
    gzFile file = gzopen((scratch / "chips.gz").c_str(), "wb");
    gzwrite(file, chips.data(), chips.size());
    gzclose(file);
    std::string bytes = vbm({1});
    bytes.insert(0x100, scratch.read("chips.gz").append(0x400, '\0'), 0, 0x400);
    bytes[0x14] = 2;
    bytes[0x39] = 1;
    bytes[0x3D] = 5;
    return bytes;
  };
  CHECK(parse_vbm(with_chips(0), "m").save == std::string(0x1'0000, 'F'));
  CHECK(parse_vbm(with_chips(1), "m").save == std::string(512, 'E'));
  CHECK_THROWS_WITH(parse_vbm(with_byte(with_chips(0), 0x140, 'x'), "m"), Contains("damaged"));
}

TEST_CASE("a movie's header tells its ROM by hash or by title, and whether it had a BIOS") {
  // The hash of "abc", from FIPS 180.
  const Movie hashed = parse_bk2(
      bk2("Platform GBA\nSHA1 A9993E364706816ABA3E25717850C26C9CD0D89D\nGBA_Firmware_Bios 300C\n",
          input_log),
      "m");
  CHECK(hashed.may_be_of(std::vector<std::uint8_t>{'a', 'b', 'c'}));
  CHECK_FALSE(hashed.may_be_of(std::vector<std::uint8_t>{'a', 'b', 'd'}));
  CHECK(hashed.has_real_bios);
  const Movie titled = parse_vbm(with_byte(vbm({1}), 0x24, 'H'), "m");
  std::vector<std::uint8_t> rom(0xC0);
  CHECK_FALSE(titled.may_be_of(rom));
  rom[0xA0] = 'H';
  CHECK(titled.may_be_of(rom));
  CHECK_FALSE(titled.has_real_bios);
  CHECK(parse_vbm(with_byte(vbm({1}), 0x17, 1), "m").has_real_bios);
}

TEST_CASE("a vbm has one more frame than its header says, and only its first pad counts") {
  CHECK(parse_vbm(vbm({0, 0x011, 0x2228}), "m").pads == pads({"-", "RIGHT+A", "LEFT+START+L"}));
  const std::string two_pads = with_byte(with_byte(vbm({1, 2, 16, 2}), 0x15, 3), 0x0C, 1);
  CHECK(parse_vbm(two_pads, "m").pads == pads({"A", "RIGHT"}));
}

TEST_CASE("a vbm that cannot become a replay is refused with the reason") {
  const std::string bytes = vbm({1, 2, 3, 4});
  CHECK_THROWS_WITH(parse_vbm(with_byte(bytes, 0x14, 1), "m"), Contains("save state"));
  CHECK_THROWS_WITH(parse_vbm(with_byte(bytes, 0x16, 2), "m"), Contains("not of a GBA"));
  CHECK_THROWS_WITH(parse_vbm(with_byte(bytes, 0x15, 0), "m"), Contains("damaged"));
  CHECK_THROWS_WITH(parse_vbm(with_byte(bytes, 0x3F, -1), "m"), Contains("cut short"));
  CHECK_THROWS_WITH(parse_vbm(with_byte(bytes, 0, 'S'), "m"), Contains("not a VBA-rr movie"));
  for (const std::size_t size : {0x20, 0x80, 0x104, 0x107}) {
    CHECK_THROWS_WITH(parse_vbm(bytes.substr(0, size), "m"), Contains("cut short"));
  }
}

TEST_CASE("--skip drops a movie's first frames, and has to pass any reset") {
  const testing::Scratch scratch;
  const auto file =
      GENERATE(std::pair("m.VBM", vbm({0, 0x811, 0x124})),
               std::pair("m.gbmv", bk2(header, replaced(input_log, "A...|", "A..P|"))));
  importer::ImportRequest request{scratch.write(file.first, file.second), "meadow", "modern"};
  CHECK_THROWS_WITH(importer::import_file(request), Contains("reset on frame 2"));
  request.skip = 3;
  CHECK_THROWS_WITH(importer::import_file(request), Contains("leaves nothing of its 3 frames"));
  request.skip = 1;
  formats::save_replay(importer::import_file(request).draft, scratch / "m.replay",
                       maps::load_level);
  CHECK_THAT(scratch.read("m.replay"),
             Catch::EndsWith("tuning modern\n\n1 RIGHT+A\n1 " +
                             format_buttons(parse_buttons("LEFT+SELECT+R")) + "\n"));
  request.level.clear();
  CHECK_THROWS_WITH(importer::import_file(request), Contains("--level"));
}

TEST_CASE("START in a movie draws a warning, for the ROM would have paused") {
  const testing::Scratch scratch;
  importer::ImportRequest request{
      scratch.write("m.vbm", vbm({0, 0, 8, 0})), "meadow", "modern", {}, 1};
  CHECK_THAT(importer::import_file(request).warnings.at(0), Contains("START is held on frame 3"));
  request.skip = 3;
  CHECK(importer::import_file(request).warnings.empty());
}

}  // namespace
}  // namespace framelock::formats
