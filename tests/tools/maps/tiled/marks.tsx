<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="marks" tilewidth="8" tileheight="8" tilecount="8" columns="8">
 <image source="marks.png" width="64" height="8"/>
 <tile id="0" type="Collision"/>
 <tile id="1" type="One-Way"/>
 <tile id="2" type="Kill"/>
 <tile id="3">
  <properties>
   <property name="COLLISION" type="bool" value="false"/>
   <property name="WIN" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="pen"/>
 <tile id="5" type="flowers"/>
</tileset>
