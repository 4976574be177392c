// Tiled's classes, enums and lists, each in XML and in JSON.

#include "tests/support/scratch.h"
#include "tests/tools/maps/sketch.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

using Catch::Contains;

constexpr const char* project = R"({"propertyTypes": [
  {"name": "Kind", "type": "enum", "storageType": "int", "values": ["None", "OneWay", "Hazard"]},
  {"name": "Bits", "type": "enum", "storageType": "int", "values": ["Wet", "Loud", "Goal"],
   "valuesAsFlags": true},
  {"name": "Thorns", "type": "class", "useAs": ["property", "tile", "object", "layer"],
   "members": [{"name": "hazard", "type": "bool", "value": true}]},
  {"name": "Body", "type": "class", "useAs": ["property"], "members": [
   {"name": "kind", "type": "int", "propertyType": "Kind", "value": 0},
   {"name": "skin", "type": "class", "propertyType": "Thorns", "value": {"hazard": false}}]},
  {"name": "Loop", "type": "class", "members": [
   {"name": "again", "type": "class", "propertyType": "Loop", "value": {}}]}]})";

// The second tile of a layer that is taken for the ground by its name.
struct Ground : Scratch {
  Ground() { write(".git/HEAD", ""); }

  formats::LevelFile xml(std::string_view type, std::string_view inner = "") const {
    const Sketch sketch{2, 1, 8, tile(2, type, properties(inner))};
    return maps::load_map(write("maps/a.tmx", Sketch(sketch).layer("Ground", "1,2").text()));
  }

  formats::LevelFile json(std::string_view type, std::string_view inner = "") const {
    return maps::load_map(write(
        "maps/a.tmj", fmt::format(R"({{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
          "tilesets": [{{"firstgid": 1, "tiles": [{{"id": 1, "type": "{}", "properties": [{}]}}]}}],
          "layers": [{{"name": "Ground", "width": 2, "height": 1, "data": [1, 2]}}]}})",
                                  type, inner)));
  }
};

using Case = std::tuple<std::string, std::string, std::string>;

TEST_CASE_METHOD(Ground, "a mark counts within a class, a list or flags, with no project") {
  const auto [in_xml, in_json, row] = GENERATE(values<Case>({
      {"<property name='p' type='class'>" + properties(property("hazard")) + "</property>",
       R"({"name": "p", "type": "class", "value": {"hazard": true}})", "#^\n"},
      {"<property name='p' propertytype='F' value='Wet,Hazard'/>",
       R"({"name": "p", "type": "string", "propertytype": "F", "value": "Wet,Hazard"})", "#^\n"},
      {"<property name='p' type='list'><item type='list'><item value='goal'/></item></property>",
       R"({"name": "p", "type": "list",
           "value": [{"type": "list", "value": [{"type": "string", "value": "goal"}]}]})",
       "#G\n"},
      {"<property name='p' type='list'><item type='class'><properties>"
       "<property name='f' propertytype='F' value='Wet,OneWay'/></properties></item></property>",
       R"({"name": "p", "type": "list", "value": [{"type": "class", "value": {"f": "Wet,OneWay"}}]})",
       "#-\n"},
      {property("sign", "run,jump,win"),
       R"({"name": "sign", "type": "string", "value": "run,jump,win"})", "##\n"},
  }));
  CHECK(plain_text(xml("", in_xml)) == row);
  CHECK(plain_text(json("", in_json)) == row);
}

TEST_CASE_METHOD(Ground, "the project gives the defaults of classes and the names of numbers") {
  write("game.tiled-project", project);
  const std::string body = "<property name='p' type='class' propertytype='Body'>";
  const std::string json_body =
      R"({"name": "p", "type": "class", "propertytype": "Body", "value": )";
  const auto [in_xml, in_json, row] = GENERATE_COPY(values<Case>({
      {"<property name='collision' type='int' propertytype='Kind' value='1'/>",
       R"({"name": "collision", "type": "int", "propertytype": "Kind", "value": 1})", "#-\n"},
      {"<property name='collision' type='int' propertytype='Kind' value='0'/>",
       R"({"name": "collision", "type": "int", "propertytype": "Kind", "value": 0})", "#.\n"},
      {"<property name='p' type='int' propertytype='Bits' value='5'/>",
       R"({"name": "p", "type": "int", "propertytype": "Bits", "value": 5})", "#G\n"},
      {"<property name='p' type='class' propertytype='Thorns'/>",
       R"({"name": "p", "type": "class", "propertytype": "Thorns", "value": {}})", "#^\n"},
      {body + "</property>", json_body + "{}}", "##\n"},
      {body + properties(property("kind", "2")) + "</property>", json_body + R"({"kind": 2}})",
       "#^\n"},
      {body + "<properties><property name='skin' type='class'>" + properties(property("hazard")) +
           "</property></properties></property>",
       json_body + R"({"skin": {"hazard": true}}})", "#^\n"},
  }));
  CHECK(plain_text(xml("", in_xml)) == row);
  CHECK(plain_text(json("", in_json)) == row);
}

TEST_CASE_METHOD(Ground, "a tile, a layer and an object have their class's defaults, unless set") {
  write("game.tiled-project", project);
  CHECK(plain_text(xml("Thorns")) == "#^\n");
  CHECK(plain_text(json("Thorns")) == "#^\n");
  CHECK(plain_text(xml("Thorns", property("hazard", "false"))) == "##\n");

  const std::string things = objects(
      "<object type='Thorns' x='16' width='8' height='8'/><object gid='3' x='24' y='8'/>"
      "<object gid='3' type='Moss' x='32' y='8'/>");
  Sketch sketch{5, 1, 8, tile(1, "solid") + tile(3, "Thorns"), things};
  sketch.layer("a", "1,0,0,0,0").layer("b", "0,2,0,0,0", "", "class='Thorns'");
  CHECK(plain_text(maps::load_map(write("b.tmx", sketch.text()))) == "#^^^.\n");
}

TEST_CASE_METHOD(Ground, "a project that is added while the program runs is found") {
  write("maps/a.tmx", "");
  // A file system's clock may not tick between two writes.
  std::filesystem::last_write_time(
      path(), std::filesystem::last_write_time(path()) - std::chrono::hours(1));
  CHECK(plain_text(xml("Thorns")) == "##\n");
  write("game.tiled-project", project);
  CHECK(plain_text(xml("Thorns")) == "#^\n");
}

TEST_CASE_METHOD(Ground, "what is unknown gets a note") {
  CHECK_THAT(notes_of(xml("OneWayLedge")),
             Contains("unknown, and so solid like the rest of their layer: class 'OneWayLedge'"));
  CHECK_THAT(notes_of(xml("")), !Contains("unknown"));
  CHECK_THAT(notes_of(xml("", "<property name='p' type='int' propertytype='Bits' value='4'/>")),
             Contains("such as 'Bits', are unknown: there is no .tiled-project"));
}

TEST_CASE_METHOD(Ground, "a broken project, or a class within itself, is refused") {
  write("game.tiled-project", project);
  CHECK_THROWS_WITH(xml("Loop"), Contains("a.tmx:1: properties are nested too deeply"));
  write("game.tiled-project", "{\n,");
  CHECK_THROWS_WITH(xml(""), Contains("game.tiled-project:2: broken JSON"));
}

}  // namespace
}  // namespace framelock::testing
