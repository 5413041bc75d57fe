<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" tiledversion="1.10.2" name="citysim" tilewidth="16" tileheight="16" tilecount="3072" columns="64">
 <image source="tiles.png" width="1024" height="768" />
 <tile id="0" class="grass" />
 <tile id="1" class="road">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="2" class="water">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="3" class="floor" />
 <tile id="4" class="wall">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="5" class="door" />
 <tile id="6" class="bench">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="7" class="tree">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="8" class="lamp">
  <properties>
   <property name="blocks" type="bool" value="true" />
   <property name="light" type="int" value="4" />
  </properties>
 </tile>
 <tile id="9" class="bed">
  <properties>
   <property name="use" value="bed" />
  </properties>
 </tile>
 <tile id="10" class="bed_blue">
  <properties>
   <property name="use" value="bed" />
  </properties>
 </tile>
 <tile id="11" class="bed_green">
  <properties>
   <property name="use" value="bed" />
  </properties>
 </tile>
 <tile id="12" class="bed_gold">
  <properties>
   <property name="use" value="bed" />
  </properties>
 </tile>
 <tile id="13" class="bed_pink">
  <properties>
   <property name="use" value="bed" />
  </properties>
 </tile>
 <tile id="14" class="chair">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="15" class="chair_up">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="16" class="chair_right">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="17" class="chair_left">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="18" class="stool">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="19" class="armchair">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="20" class="cinema_seat">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="21" class="treadmill">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="22" class="exercise_mat">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="23" class="clinic_couch">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="24" class="work_stool">
  <properties>
   <property name="use" value="work" />
  </properties>
 </tile>
 <tile id="25" class="table">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="26" class="table_cloth">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="27" class="desk">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="28" class="desk_computer">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="29" class="workbench">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="30" class="counter">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="31" class="counter_till">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="32" class="counter_coffee">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="33" class="counter_cake">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="34" class="counter_bread">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="35" class="counter_ale">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="36" class="sink">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="37" class="bookshelf">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="38" class="goods_shelf">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="39" class="produce_apples">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="40" class="produce_greens">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="41" class="produce_oranges">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="42" class="pot_plant">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="43" class="hearth">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="44" class="stove">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="45" class="dresser">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="46" class="cabinet">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="47" class="safe">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="48" class="machine">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="49" class="weights">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="50" class="piano">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="51" class="barrel">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="52" class="crate">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="53" class="grass_8" />
 <tile id="54" class="grass_6" />
 <tile id="55" class="grass_1" />
 <tile id="56" class="grass_3" />
 <tile id="57" class="grass_7" />
 <tile id="58" class="grass_5" />
 <tile id="59" class="grass_4" />
 <tile id="60" class="grass_2" />
 <tile id="61" class="door_pub_5_7" />
 <tile id="62" class="door_pub_6_7" />
 <tile id="63" class="wall_pub_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="64" class="wall_pub_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="65" class="wall_pub_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="66" class="wall_pub_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="67" class="wall_pub_11_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="68" class="wall_pub_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="69" class="wall_pub_11_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="70" class="wall_pub_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="71" class="wall_pub_11_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="72" class="wall_pub_0_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="73" class="wall_pub_1_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="74" class="wall_pub_2_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="75" class="wall_pub_3_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="76" class="wall_pub_9_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="77" class="wall_pub_11_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="78" class="glow_pub_1_7" />
 <tile id="79" class="glow_pub_5_7" />
 <tile id="80" class="glow_pub_6_7" />
 <tile id="81" class="shadow_pub_11_0" />
 <tile id="82" class="shadow_pub_12_0" />
 <tile id="83" class="shadow_pub_11_1" />
 <tile id="84" class="shadow_pub_12_1" />
 <tile id="85" class="shadow_pub_0_8" />
 <tile id="86" class="shadow_pub_1_8" />
 <tile id="87" class="shadow_pub_12_8" />
 <tile id="88" class="floor_oak" />
 <tile id="89" class="rug_pub_0_0" />
 <tile id="90" class="rug_pub_1_0" />
 <tile id="91" class="rug_pub_0_1" />
 <tile id="92" class="rug_pub_1_1" />
 <tile id="93" class="rug_pub_0_2" />
 <tile id="94" class="rug_pub_1_2" />
 <tile id="95" class="door_bakery_3_7" />
 <tile id="96" class="door_bakery_4_7" />
 <tile id="97" class="wall_bakery_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="98" class="wall_bakery_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="99" class="wall_bakery_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="100" class="wall_bakery_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="101" class="wall_bakery_7_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="102" class="wall_bakery_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="103" class="wall_bakery_7_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="104" class="wall_bakery_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="105" class="wall_bakery_7_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="106" class="wall_bakery_0_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="107" class="wall_bakery_1_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="108" class="wall_bakery_7_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="109" class="glow_bakery_1_7" />
 <tile id="110" class="floor_cafe" />
 <tile id="111" class="door_kettle_cafe_4_7" />
 <tile id="112" class="door_kettle_cafe_5_7" />
 <tile id="113" class="wall_kettle_cafe_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="114" class="wall_kettle_cafe_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="115" class="wall_kettle_cafe_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="116" class="wall_kettle_cafe_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="117" class="wall_kettle_cafe_9_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="118" class="wall_kettle_cafe_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="119" class="wall_kettle_cafe_9_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="120" class="wall_kettle_cafe_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="121" class="wall_kettle_cafe_9_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="122" class="wall_kettle_cafe_0_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="123" class="wall_kettle_cafe_1_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="124" class="wall_kettle_cafe_2_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="125" class="wall_kettle_cafe_9_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="126" class="glow_kettle_cafe_1_7" />
 <tile id="127" class="glow_kettle_cafe_2_7" />
 <tile id="128" class="rug_kettle_cafe_0_0" />
 <tile id="129" class="rug_kettle_cafe_1_0" />
 <tile id="130" class="rug_kettle_cafe_0_1" />
 <tile id="131" class="rug_kettle_cafe_1_1" />
 <tile id="132" class="rug_kettle_cafe_0_2" />
 <tile id="133" class="rug_kettle_cafe_1_2" />
 <tile id="134" class="door_bank_3_7" />
 <tile id="135" class="door_bank_4_7" />
 <tile id="136" class="wall_bank_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="137" class="wall_bank_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="138" class="wall_bank_7_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="139" class="wall_bank_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="140" class="wall_bank_7_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="141" class="wall_bank_0_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="142" class="wall_bank_1_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="143" class="wall_bank_2_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="144" class="wall_bank_6_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="145" class="wall_bank_7_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="146" class="floor_marble" />
 <tile id="147" class="rug_bank_0_0" />
 <tile id="148" class="rug_bank_1_0" />
 <tile id="149" class="rug_bank_0_1" />
 <tile id="150" class="rug_bank_1_1" />
 <tile id="151" class="rug_bank_0_2" />
 <tile id="152" class="rug_bank_1_2" />
 <tile id="153" class="door_grocery_4_6" />
 <tile id="154" class="door_grocery_5_6" />
 <tile id="155" class="wall_grocery_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="156" class="wall_grocery_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="157" class="wall_grocery_9_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="158" class="wall_grocery_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="159" class="wall_grocery_9_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="160" class="wall_grocery_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="161" class="wall_grocery_1_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="162" class="wall_grocery_2_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="163" class="wall_grocery_3_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="164" class="wall_grocery_9_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="165" class="glow_grocery_1_6" />
 <tile id="166" class="glow_grocery_2_6" />
 <tile id="167" class="glow_grocery_3_6" />
 <tile id="168" class="floor_mint" />
 <tile id="169" class="door_tea_room_3_6" />
 <tile id="170" class="door_tea_room_4_6" />
 <tile id="171" class="wall_tea_room_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="172" class="wall_tea_room_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="173" class="wall_tea_room_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="174" class="wall_tea_room_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="175" class="wall_tea_room_7_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="176" class="wall_tea_room_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="177" class="wall_tea_room_1_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="178" class="wall_tea_room_2_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="179" class="wall_tea_room_7_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="180" class="door_cinema_4_7" />
 <tile id="181" class="door_cinema_5_7" />
 <tile id="182" class="wall_cinema_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="183" class="wall_cinema_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="184" class="wall_cinema_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="185" class="wall_cinema_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="186" class="wall_cinema_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="187" class="wall_cinema_5_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="188" class="wall_cinema_6_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="189" class="wall_cinema_7_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="190" class="wall_cinema_9_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="191" class="wall_cinema_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="192" class="wall_cinema_9_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="193" class="wall_cinema_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="194" class="wall_cinema_9_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="195" class="wall_cinema_0_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="196" class="wall_cinema_1_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="197" class="wall_cinema_2_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="198" class="wall_cinema_3_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="199" class="wall_cinema_6_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="200" class="wall_cinema_9_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="201" class="glow_cinema_1_7" />
 <tile id="202" class="glow_cinema_2_7" />
 <tile id="203" class="glow_cinema_3_7" />
 <tile id="204" class="glow_cinema_6_7" />
 <tile id="205" class="floor_plum" />
 <tile id="206" class="door_gym_3_7" />
 <tile id="207" class="door_gym_4_7" />
 <tile id="208" class="wall_gym_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="209" class="wall_gym_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="210" class="wall_gym_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="211" class="wall_gym_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="212" class="wall_gym_7_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="213" class="wall_gym_0_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="214" class="wall_gym_1_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="215" class="wall_gym_7_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="216" class="glow_gym_1_7" />
 <tile id="217" class="door_office_4_7" />
 <tile id="218" class="door_office_5_7" />
 <tile id="219" class="wall_office_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="220" class="wall_office_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="221" class="wall_office_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="222" class="wall_office_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="223" class="wall_office_9_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="224" class="wall_office_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="225" class="wall_office_9_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="226" class="wall_office_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="227" class="wall_office_9_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="228" class="wall_office_0_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="229" class="wall_office_1_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="230" class="wall_office_9_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="231" class="floor_blue" />
 <tile id="232" class="door_school_7_8" />
 <tile id="233" class="door_school_8_8" />
 <tile id="234" class="wall_school_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="235" class="wall_school_5_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="236" class="wall_school_6_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="237" class="wall_school_7_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="238" class="wall_school_8_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="239" class="wall_school_10_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="240" class="wall_school_1_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="241" class="wall_school_2_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="242" class="wall_school_3_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="243" class="door_library_4_8" />
 <tile id="244" class="door_library_5_8" />
 <tile id="245" class="wall_library_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="246" class="wall_library_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="247" class="wall_library_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="248" class="wall_library_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="249" class="wall_library_9_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="250" class="wall_library_0_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="251" class="wall_library_1_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="252" class="wall_library_2_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="253" class="wall_library_3_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="254" class="wall_library_9_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="255" class="rug_library_0_0" />
 <tile id="256" class="rug_library_1_0" />
 <tile id="257" class="rug_library_0_1" />
 <tile id="258" class="rug_library_1_1" />
 <tile id="259" class="rug_library_0_4" />
 <tile id="260" class="rug_library_1_4" />
 <tile id="261" class="door_town_hall_5_6" />
 <tile id="262" class="door_town_hall_6_6" />
 <tile id="263" class="wall_town_hall_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="264" class="wall_town_hall_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="265" class="wall_town_hall_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="266" class="wall_town_hall_8_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="267" class="door_clinic_5_6" />
 <tile id="268" class="door_clinic_6_6" />
 <tile id="269" class="wall_clinic_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="270" class="wall_clinic_1_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="271" class="wall_clinic_2_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="272" class="wall_clinic_3_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="273" class="wall_clinic_8_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="274" class="wall_clinic_11_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="275" class="door_workshop_5_7" />
 <tile id="276" class="door_workshop_6_7" />
 <tile id="277" class="wall_workshop_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="278" class="wall_workshop_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="279" class="wall_workshop_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="280" class="wall_workshop_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="281" class="wall_workshop_11_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="282" class="wall_workshop_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="283" class="wall_workshop_11_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="284" class="wall_workshop_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="285" class="wall_workshop_11_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="286" class="wall_workshop_0_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="287" class="wall_workshop_1_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="288" class="wall_workshop_2_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="289" class="wall_workshop_11_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="290" class="floor_stone" />
 <tile id="291" class="door_cottage_3_5" />
 <tile id="292" class="wall_cottage_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="293" class="wall_cottage_5_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="294" class="glow_cottage_3_5" />
 <tile id="295" class="door_blue_house_2_5" />
 <tile id="296" class="wall_blue_house_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="297" class="wall_blue_house_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="298" class="rug_blue_house_0_0" />
 <tile id="299" class="rug_blue_house_1_0" />
 <tile id="300" class="rug_blue_house_0_1" />
 <tile id="301" class="rug_blue_house_1_1" />
 <tile id="302" class="door_farmhouse_3_5" />
 <tile id="303" class="wall_farmhouse_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="304" class="wall_farmhouse_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="305" class="wall_farmhouse_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="306" class="wall_farmhouse_2_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="307" class="wall_farmhouse_6_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="308" class="rug_farmhouse_0_0" />
 <tile id="309" class="rug_farmhouse_1_0" />
 <tile id="310" class="rug_farmhouse_2_0" />
 <tile id="311" class="rug_farmhouse_0_1" />
 <tile id="312" class="rug_farmhouse_1_1" />
 <tile id="313" class="rug_farmhouse_2_1" />
 <tile id="314" class="door_red_house_3_5" />
 <tile id="315" class="wall_red_house_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="316" class="wall_red_house_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="317" class="wall_red_house_2_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="318" class="wall_red_house_5_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="319" class="door_plum_house_2_5" />
 <tile id="320" class="wall_plum_house_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="321" class="wall_plum_house_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="322" class="wall_plum_house_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="323" class="wall_plum_house_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="324" class="wall_plum_house_5_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="325" class="door_hut_2_5" />
 <tile id="326" class="wall_hut_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="327" class="wall_hut_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="328" class="wall_hut_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="329" class="wall_hut_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="330" class="wall_hut_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="331" class="wall_hut_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="332" class="wall_hut_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="333" class="wall_hut_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="334" class="wall_hut_4_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="335" class="door_villa_3_5" />
 <tile id="336" class="wall_villa_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="337" class="wall_villa_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="338" class="wall_villa_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="339" class="wall_villa_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="340" class="wall_villa_6_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="341" class="wall_villa_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="342" class="wall_villa_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="343" class="wall_villa_2_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="344" class="wall_villa_5_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="345" class="wall_villa_6_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="346" class="rug_villa_0_0" />
 <tile id="347" class="rug_villa_1_0" />
 <tile id="348" class="rug_villa_2_0" />
 <tile id="349" class="rug_villa_0_1" />
 <tile id="350" class="rug_villa_1_1" />
 <tile id="351" class="rug_villa_2_1" />
 <tile id="352" class="door_rose_terrace_2_5" />
 <tile id="353" class="wall_rose_terrace_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="354" class="wall_rose_terrace_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="355" class="wall_rose_terrace_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="356" class="wall_rose_terrace_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="357" class="wall_rose_terrace_4_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="358" class="wall_rose_terrace_0_4">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="359" class="wall_rose_terrace_4_4">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="360" class="wall_rose_terrace_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="361" class="wall_rose_terrace_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="362" class="wall_rose_terrace_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="363" class="wall_rose_terrace_4_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="364" class="shadow_rose_terrace_5_0" />
 <tile id="365" class="shadow_rose_terrace_5_1" />
 <tile id="366" class="shadow_rose_terrace_5_6" />
 <tile id="367" class="wall_gold_terrace_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="368" class="wall_gold_terrace_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="369" class="wall_gold_terrace_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="370" class="wall_gold_terrace_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="371" class="wall_gold_terrace_4_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="372" class="wall_gold_terrace_0_4">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="373" class="wall_gold_terrace_4_4">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="374" class="wall_gold_terrace_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="375" class="wall_gold_terrace_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="376" class="wall_gold_terrace_4_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="377" class="door_mint_terrace_2_5" />
 <tile id="378" class="wall_mint_terrace_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="379" class="wall_mint_terrace_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="380" class="wall_mint_terrace_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="381" class="wall_mint_terrace_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="382" class="wall_mint_terrace_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="383" class="wall_mint_terrace_4_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="384" class="door_sky_terrace_2_5" />
 <tile id="385" class="wall_sky_terrace_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="386" class="wall_sky_terrace_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="387" class="wall_sky_terrace_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="388" class="wall_sky_terrace_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="389" class="wall_sky_terrace_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="390" class="wall_sky_terrace_4_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="391" class="door_brick_terrace_2_5" />
 <tile id="392" class="wall_brick_terrace_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="393" class="wall_brick_terrace_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="394" class="wall_brick_terrace_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="395" class="wall_brick_terrace_4_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="396" class="bridge_rail_north_7_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="397" class="bridge_rail_north_7_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="398" class="bridge_rail_north_7_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="399" class="bridge_rail_north_7_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="400" class="bridge_rail_north_7_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="401" class="bridge_rail_north_7_5_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="402" class="bridge_rail_north_7_6_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="403" class="bridge_rail_south_7_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="404" class="bridge_rail_south_7_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="405" class="bridge_rail_south_7_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="406" class="bridge_rail_south_7_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="407" class="bridge_rail_south_7_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="408" class="bridge_rail_south_7_5_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="409" class="bridge_rail_south_7_6_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="410" class="bridge_rail_north_6_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="411" class="bridge_rail_north_6_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="412" class="bridge_rail_north_6_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="413" class="bridge_rail_north_6_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="414" class="bridge_rail_north_6_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="415" class="bridge_rail_north_6_5_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="416" class="bridge_rail_south_6_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="417" class="bridge_rail_south_6_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="418" class="bridge_rail_south_6_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="419" class="bridge_rail_south_6_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="420" class="bridge_rail_south_6_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="421" class="bridge_rail_south_6_5_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="422" class="bridge_deck">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="423" class="grass_long_n_w_1" />
 <tile id="424" class="grass_long_w" />
 <tile id="425" class="grass_long_w_se_1" />
 <tile id="426" class="grass_long_e_s_w" />
 <tile id="427" class="grass_long_s_w" />
 <tile id="428" class="grass_long_n_w" />
 <tile id="429" class="grass_long_e_s_w_1" />
 <tile id="430" class="grass_long_w_1" />
 <tile id="431" class="grass_long_w_se" />
 <tile id="432" class="grass_long_nw" />
 <tile id="433" class="grass_long_se_1" />
 <tile id="434" class="grass_long_e" />
 <tile id="435" class="grass_long_e_s" />
 <tile id="436" class="grass_long_n_1" />
 <tile id="437" class="grass_long_2" />
 <tile id="438" class="grass_long_se_sw" />
 <tile id="439" class="grass_long_n_se" />
 <tile id="440" class="grass_long_3" />
 <tile id="441" class="grass_long" />
 <tile id="442" class="grass_long_s_1" />
 <tile id="443" class="grass_long_n" />
 <tile id="444" class="grass_long_1" />
 <tile id="445" class="grass_long_se" />
 <tile id="446" class="grass_long_e_s_1" />
 <tile id="447" class="grass_long_n_e_s_1" />
 <tile id="448" class="grass_long_s_w_1" />
 <tile id="449" class="grass_long_n_e_w" />
 <tile id="450" class="grass_long_ne_nw_1" />
 <tile id="451" class="grass_long_n_s_w_1" />
 <tile id="452" class="grass_long_n_e" />
 <tile id="453" class="grass_long_sw" />
 <tile id="454" class="grass_long_sw_1" />
 <tile id="455" class="grass_long_n_se_1" />
 <tile id="456" class="grass_long_n_sw" />
 <tile id="457" class="grass_long_n_s_w" />
 <tile id="458" class="grass_long_s" />
 <tile id="459" class="grass_long_n_s" />
 <tile id="460" class="grass_long_s_nw_1" />
 <tile id="461" class="grass_long_n_e_1" />
 <tile id="462" class="grass_long_ne_1" />
 <tile id="463" class="grass_long_n_s_1" />
 <tile id="464" class="grass_long_s_ne_1" />
 <tile id="465" class="grass_long_ne" />
 <tile id="466" class="grass_long_e_1" />
 <tile id="467" class="grass_long_ne_se" />
 <tile id="468" class="grass_long_n_e_s_w_1" />
 <tile id="469" class="grass_long_sw_nw" />
 <tile id="470" class="grass_long_n_sw_1" />
 <tile id="471" class="grass_long_s_nw" />
 <tile id="472" class="grass_long_s_ne" />
 <tile id="473" class="grass_long_n_e_s" />
 <tile id="474" class="grass_long_nw_1" />
 <tile id="475" class="grass_long_n_e_s_w" />
 <tile id="476" class="grass_long_s_w_ne_1" />
 <tile id="477" class="grass_long_w_ne" />
 <tile id="478" class="grass_long_n_e_w_1" />
 <tile id="479" class="grass_long_n_se_sw" />
 <tile id="480" class="grass_long_sw_nw_1" />
 <tile id="481" class="grass_long_ne_se_1" />
 <tile id="482" class="grass_long_n_w_se_1" />
 <tile id="483" class="grass_long_e_s_nw_1" />
 <tile id="484" class="grass_long_ne_sw" />
 <tile id="485" class="grass_long_w_ne_1" />
 <tile id="486" class="grass_long_n_w_se" />
 <tile id="487" class="grass_long_e_sw" />
 <tile id="488" class="grass_long_e_nw" />
 <tile id="489" class="grass_long_w_ne_se_1" />
 <tile id="490" class="grass_long_e_w" />
 <tile id="491" class="grass_long_e_w_1" />
 <tile id="492" class="grass_long_s_w_ne" />
 <tile id="493" class="grass_long_e_sw_1" />
 <tile id="494" class="grass_long_n_e_sw_1" />
 <tile id="495" class="grass_long_e_nw_1" />
 <tile id="496" class="grass_long_se_nw_1" />
 <tile id="497" class="grass_long_se_nw" />
 <tile id="498" class="grass_long_se_sw_1" />
 <tile id="499" class="water_n_w">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="500" class="water_w">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="501" class="water_s_w_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="502" class="water_nw_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="503" class="water_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="504" class="water_s_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="505" class="water_nw">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="506" class="water_n_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="507" class="water_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="508" class="water_n_e">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="509" class="water_ne">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="510" class="water_se_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="511" class="water_e_s">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="512" class="water_n_e_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="513" class="water_e_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="514" class="water_e_s_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="515" class="water_w_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="516" class="water_s_w">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="517" class="water_n_w_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="518" class="water_sw">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="519" class="water_3">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="520" class="water_sw_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="521" class="water_e">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="522" class="water_ne_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="523" class="water_se">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="524" class="road_n_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="525" class="road_s">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="526" class="road_2">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="527" class="road_s_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="528" class="road_n">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="529" class="road_3">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="530" class="road_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="531" class="road_n_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="532" class="road_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="533" class="road_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="534" class="road_nw_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="535" class="road_sw_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="536" class="road_sw">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="537" class="road_s_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="538" class="road_n_e_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="539" class="road_e">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="540" class="road_e_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="541" class="road_ne_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="542" class="road_se">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="543" class="road_n_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="544" class="road_ne">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="545" class="setts_n_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="546" class="setts_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="547" class="setts_s">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="548" class="setts_n">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="549" class="setts">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="550" class="setts_s_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="551" class="setts_2">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="552" class="paving_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="553" class="paving_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="554" class="paving_2">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="555" class="paving">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="556" class="paving_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="557" class="paving_ne_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="558" class="paving_n">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="559" class="paving_nw_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="560" class="paving_3">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="561" class="paving_n_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="562" class="paving_nw">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="563" class="paving_n_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="564" class="paving_e_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="565" class="paving_e">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="566" class="paving_ne">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="567" class="paving_n_e_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="568" class="paving_n_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="569" class="path_n_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="570" class="path_s_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="571" class="path_n">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="572" class="path_s">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="573" class="path_n_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="574" class="path_s_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="575" class="path_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="576" class="path_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="577" class="path_s_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="578" class="path_e_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="579" class="path_ne_nw_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="580" class="path_se_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="581" class="path_e_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="582" class="path_e">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="583" class="path_ne_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="584" class="path_nw">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="585" class="path_ne_nw">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="586" class="path_sw_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="587" class="path_se">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="588" class="path_e_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="589" class="path_nw_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="590" class="path_n_e">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="591" class="path_e_s_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="592" class="path_sw">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="593" class="path_ne">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="594" class="path_n_e_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="595" class="path_e_s">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="596" class="crossing_north_south" />
 <tile id="597" class="crossing_east_west" />
 <tile id="598" class="long_bench_0_0">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="599" class="long_bench_1_0">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="600" class="cafe_table">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="601" class="parasol_red_0_0" />
 <tile id="602" class="parasol_red_1_0" />
 <tile id="603" class="parasol_red_2_0" />
 <tile id="604" class="parasol_teal_0_0" />
 <tile id="605" class="parasol_teal_1_0" />
 <tile id="606" class="parasol_teal_2_0" />
 <tile id="607" class="street_lamp_glow_0_0" />
 <tile id="608" class="flower_bed_red" />
 <tile id="609" class="flower_bed_gold" />
 <tile id="610" class="flower_bed_pink" />
 <tile id="611" class="flower_bed_white" />
 <tile id="612" class="bush_rose">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="613" class="planter_pink">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="614" class="planter_gold">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="615" class="chalkboard">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="616" class="bicycle">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="617" class="lamp_glow" />
 <tile id="618" class="planter_white">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="619" class="postbox">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="620" class="noticeboard">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="621" class="washing_line_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="622" class="washing_line_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="623" class="washing_line_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="624" class="picnic_blanket_0_0">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="625" class="picnic_blanket_1_0">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="626" class="lilies" />
 <tile id="627" class="duck" />
 <tile id="628" class="reeds" />
 <tile id="629" class="crop_wheat">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="630" class="crop_cabbage">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="631" class="crop_pumpkin">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="632" class="fence_wood">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="633" class="fence_white">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="634" class="bush">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="635" class="bush_white">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="636" class="flower_bed_blue" />
 <tile id="637" class="hedge_w_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="638" class="hedge_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="639" class="hedge_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="640" class="hedge_e_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="641" class="hedge_w_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="642" class="hedge_e_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="643" class="flowers_blue_0" />
 <tile id="644" class="flowers_gold_2" />
 <tile id="645" class="flowers_gold_0" />
 <tile id="646" class="flowers_red_1" />
 <tile id="647" class="flowers_white_2" />
 <tile id="648" class="flowers_pink_0" />
 <tile id="649" class="flowers_pink_2" />
 <tile id="650" class="flowers_red_0" />
 <tile id="651" class="flowers_red_2" />
 <tile id="652" class="flowers_pink_1" />
 <tile id="653" class="flowers_blue_2" />
 <tile id="654" class="rock">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="655" class="flowers_white_0" />
 <tile id="656" class="flowers_gold_1" />
 <tile id="657" class="flowers_white_1" />
 <tile id="658" class="flowers_blue_1" />
 <tile id="659" class="stall_fruit_0_0" />
 <tile id="660" class="stall_fruit_1_0" />
 <tile id="661" class="stall_fruit_2_0" />
 <tile id="662" class="stall_flowers_0_0" />
 <tile id="663" class="stall_flowers_1_0" />
 <tile id="664" class="stall_flowers_2_0" />
 <tile id="665" class="street_lamp_0_0" />
 <tile id="666" class="swings_0_0" />
 <tile id="667" class="swings_1_0" />
 <tile id="668" class="tree_poplar_0_0" />
 <tile id="669" class="boat_0_0" />
 <tile id="670" class="fountain_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="671" class="fountain_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="672" class="fountain_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="673" class="tree_cherry_0_0" />
 <tile id="674" class="tree_cherry_1_0" />
 <tile id="675" class="tree_oak_0_0" />
 <tile id="676" class="tree_oak_1_0" />
 <tile id="677" class="tree_birch_0_0" />
 <tile id="678" class="tree_birch_1_0" />
 <tile id="679" class="tree_maple_0_0" />
 <tile id="680" class="tree_maple_1_0" />
 <tile id="681" class="tree_pine_0_0" />
 <tile id="682" class="tree_pine_1_0" />
 <tile id="683" class="tree_apple_0_0" />
 <tile id="684" class="tree_apple_1_0" />
 <tile id="685" class="roof_cottage_0_0" />
 <tile id="686" class="roof_cottage_1_0" />
 <tile id="687" class="roof_cottage_2_0" />
 <tile id="688" class="roof_cottage_3_0" />
 <tile id="689" class="roof_cottage_4_0" />
 <tile id="690" class="roof_cottage_5_0" />
 <tile id="691" class="roof_blue_house_0_0" />
 <tile id="692" class="roof_blue_house_1_0" />
 <tile id="693" class="roof_blue_house_2_0" />
 <tile id="694" class="roof_blue_house_3_0" />
 <tile id="695" class="roof_blue_house_4_0" />
 <tile id="696" class="roof_blue_house_5_0" />
 <tile id="697" class="roof_farmhouse_0_0" />
 <tile id="698" class="roof_farmhouse_1_0" />
 <tile id="699" class="roof_farmhouse_2_0" />
 <tile id="700" class="roof_farmhouse_3_0" />
 <tile id="701" class="roof_farmhouse_4_0" />
 <tile id="702" class="roof_farmhouse_5_0" />
 <tile id="703" class="roof_farmhouse_6_0" />
 <tile id="723" class="stall_fruit_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="724" class="stall_fruit_1_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="725" class="stall_fruit_2_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="726" class="stall_flowers_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="727" class="stall_flowers_1_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="728" class="stall_flowers_2_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="729" class="street_lamp_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
   <property name="light" type="int" value="4" />
  </properties>
 </tile>
 <tile id="730" class="swings_0_1">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="731" class="swings_1_1">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="732" class="tree_poplar_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="733" class="boat_0_1" />
 <tile id="734" class="fountain_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="735" class="fountain_1_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="736" class="fountain_2_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="737" class="tree_cherry_0_1" />
 <tile id="738" class="tree_cherry_1_1" />
 <tile id="739" class="tree_oak_0_1" />
 <tile id="740" class="tree_oak_1_1" />
 <tile id="741" class="tree_birch_0_1" />
 <tile id="742" class="tree_birch_1_1" />
 <tile id="743" class="tree_maple_0_1" />
 <tile id="744" class="tree_maple_1_1" />
 <tile id="745" class="tree_pine_0_1" />
 <tile id="746" class="tree_pine_1_1" />
 <tile id="747" class="tree_apple_0_1" />
 <tile id="748" class="tree_apple_1_1" />
 <tile id="749" class="roof_cottage_0_1" />
 <tile id="750" class="roof_cottage_1_1" />
 <tile id="751" class="roof_cottage_2_1" />
 <tile id="752" class="roof_cottage_3_1" />
 <tile id="753" class="roof_cottage_4_1" />
 <tile id="754" class="roof_cottage_5_1" />
 <tile id="755" class="roof_blue_house_0_1" />
 <tile id="756" class="roof_blue_house_1_1" />
 <tile id="757" class="roof_blue_house_2_1" />
 <tile id="758" class="roof_blue_house_3_1" />
 <tile id="759" class="roof_blue_house_4_1" />
 <tile id="760" class="roof_blue_house_5_1" />
 <tile id="761" class="roof_farmhouse_0_1" />
 <tile id="762" class="roof_farmhouse_1_1" />
 <tile id="763" class="roof_farmhouse_2_1" />
 <tile id="764" class="roof_farmhouse_3_1" />
 <tile id="765" class="roof_farmhouse_4_1" />
 <tile id="766" class="roof_farmhouse_5_1" />
 <tile id="767" class="roof_farmhouse_6_1" />
 <tile id="798" class="fountain_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="799" class="fountain_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="800" class="fountain_2_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="801" class="tree_cherry_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="802" class="tree_cherry_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="803" class="tree_oak_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="804" class="tree_oak_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="805" class="tree_birch_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="806" class="tree_birch_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="807" class="tree_maple_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="808" class="tree_maple_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="809" class="tree_pine_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="810" class="tree_pine_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="811" class="tree_apple_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="812" class="tree_apple_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="813" class="roof_cottage_0_2" />
 <tile id="814" class="roof_cottage_1_2" />
 <tile id="815" class="roof_cottage_2_2" />
 <tile id="816" class="roof_cottage_3_2" />
 <tile id="817" class="roof_cottage_4_2" />
 <tile id="818" class="roof_cottage_5_2" />
 <tile id="819" class="roof_blue_house_0_2" />
 <tile id="820" class="roof_blue_house_1_2" />
 <tile id="821" class="roof_blue_house_2_2" />
 <tile id="822" class="roof_blue_house_3_2" />
 <tile id="823" class="roof_blue_house_4_2" />
 <tile id="824" class="roof_blue_house_5_2" />
 <tile id="825" class="roof_farmhouse_0_2" />
 <tile id="826" class="roof_farmhouse_1_2" />
 <tile id="827" class="roof_farmhouse_2_2" />
 <tile id="828" class="roof_farmhouse_3_2" />
 <tile id="829" class="roof_farmhouse_4_2" />
 <tile id="830" class="roof_farmhouse_5_2" />
 <tile id="831" class="roof_farmhouse_6_2" />
 <tile id="877" class="roof_cottage_0_3" />
 <tile id="878" class="roof_cottage_1_3" />
 <tile id="879" class="roof_cottage_2_3" />
 <tile id="880" class="roof_cottage_3_3" />
 <tile id="881" class="roof_cottage_4_3" />
 <tile id="882" class="roof_cottage_5_3" />
 <tile id="883" class="roof_blue_house_0_3" />
 <tile id="884" class="roof_blue_house_1_3" />
 <tile id="885" class="roof_blue_house_2_3" />
 <tile id="886" class="roof_blue_house_3_3" />
 <tile id="887" class="roof_blue_house_4_3" />
 <tile id="888" class="roof_blue_house_5_3" />
 <tile id="889" class="roof_farmhouse_0_3" />
 <tile id="890" class="roof_farmhouse_1_3" />
 <tile id="891" class="roof_farmhouse_2_3" />
 <tile id="892" class="roof_farmhouse_3_3" />
 <tile id="893" class="roof_farmhouse_4_3" />
 <tile id="894" class="roof_farmhouse_5_3" />
 <tile id="895" class="roof_farmhouse_6_3" />
 <tile id="941" class="roof_cottage_0_4" />
 <tile id="942" class="roof_cottage_1_4" />
 <tile id="943" class="roof_cottage_2_4" />
 <tile id="944" class="roof_cottage_3_4" />
 <tile id="945" class="roof_cottage_4_4" />
 <tile id="946" class="roof_cottage_5_4" />
 <tile id="947" class="roof_blue_house_0_4" />
 <tile id="948" class="roof_blue_house_1_4" />
 <tile id="949" class="roof_blue_house_2_4" />
 <tile id="950" class="roof_blue_house_3_4" />
 <tile id="951" class="roof_blue_house_4_4" />
 <tile id="952" class="roof_blue_house_5_4" />
 <tile id="953" class="roof_farmhouse_0_4" />
 <tile id="954" class="roof_farmhouse_1_4" />
 <tile id="955" class="roof_farmhouse_2_4" />
 <tile id="956" class="roof_farmhouse_3_4" />
 <tile id="957" class="roof_farmhouse_4_4" />
 <tile id="958" class="roof_farmhouse_5_4" />
 <tile id="959" class="roof_farmhouse_6_4" />
 <tile id="1005" class="roof_cottage_0_5" />
 <tile id="1006" class="roof_cottage_1_5" />
 <tile id="1007" class="roof_cottage_2_5" />
 <tile id="1008" class="roof_cottage_3_5" />
 <tile id="1009" class="roof_cottage_4_5" />
 <tile id="1010" class="roof_cottage_5_5" />
 <tile id="1011" class="roof_blue_house_0_5" />
 <tile id="1012" class="roof_blue_house_1_5" />
 <tile id="1013" class="roof_blue_house_2_5" />
 <tile id="1014" class="roof_blue_house_3_5" />
 <tile id="1015" class="roof_blue_house_4_5" />
 <tile id="1016" class="roof_blue_house_5_5" />
 <tile id="1017" class="roof_farmhouse_0_5" />
 <tile id="1018" class="roof_farmhouse_1_5" />
 <tile id="1019" class="roof_farmhouse_2_5" />
 <tile id="1020" class="roof_farmhouse_3_5" />
 <tile id="1021" class="roof_farmhouse_4_5" />
 <tile id="1022" class="roof_farmhouse_5_5" />
 <tile id="1023" class="roof_farmhouse_6_5" />
 <tile id="1024" class="roof_red_house_0_0" />
 <tile id="1025" class="roof_red_house_1_0" />
 <tile id="1026" class="roof_red_house_2_0" />
 <tile id="1027" class="roof_red_house_3_0" />
 <tile id="1028" class="roof_red_house_4_0" />
 <tile id="1029" class="roof_red_house_5_0" />
 <tile id="1030" class="roof_plum_house_0_0" />
 <tile id="1031" class="roof_plum_house_1_0" />
 <tile id="1032" class="roof_plum_house_2_0" />
 <tile id="1033" class="roof_plum_house_3_0" />
 <tile id="1034" class="roof_plum_house_4_0" />
 <tile id="1035" class="roof_plum_house_5_0" />
 <tile id="1036" class="roof_hut_0_0" />
 <tile id="1037" class="roof_hut_1_0" />
 <tile id="1038" class="roof_hut_2_0" />
 <tile id="1039" class="roof_hut_3_0" />
 <tile id="1040" class="roof_hut_4_0" />
 <tile id="1041" class="roof_villa_0_0" />
 <tile id="1042" class="roof_villa_1_0" />
 <tile id="1043" class="roof_villa_2_0" />
 <tile id="1044" class="roof_villa_3_0" />
 <tile id="1045" class="roof_villa_4_0" />
 <tile id="1046" class="roof_villa_5_0" />
 <tile id="1047" class="roof_villa_6_0" />
 <tile id="1048" class="roof_rose_terrace_0_0" />
 <tile id="1049" class="roof_rose_terrace_1_0" />
 <tile id="1050" class="roof_rose_terrace_2_0" />
 <tile id="1051" class="roof_rose_terrace_3_0" />
 <tile id="1052" class="roof_rose_terrace_4_0" />
 <tile id="1053" class="roof_gold_terrace_0_0" />
 <tile id="1054" class="roof_gold_terrace_1_0" />
 <tile id="1055" class="roof_gold_terrace_2_0" />
 <tile id="1056" class="roof_gold_terrace_3_0" />
 <tile id="1057" class="roof_gold_terrace_4_0" />
 <tile id="1058" class="roof_mint_terrace_0_0" />
 <tile id="1059" class="roof_mint_terrace_1_0" />
 <tile id="1060" class="roof_mint_terrace_2_0" />
 <tile id="1061" class="roof_mint_terrace_3_0" />
 <tile id="1062" class="roof_mint_terrace_4_0" />
 <tile id="1063" class="roof_sky_terrace_0_0" />
 <tile id="1064" class="roof_sky_terrace_1_0" />
 <tile id="1065" class="roof_sky_terrace_2_0" />
 <tile id="1066" class="roof_sky_terrace_3_0" />
 <tile id="1067" class="roof_sky_terrace_4_0" />
 <tile id="1068" class="roof_brick_terrace_0_0" />
 <tile id="1069" class="roof_brick_terrace_1_0" />
 <tile id="1070" class="roof_brick_terrace_2_0" />
 <tile id="1071" class="roof_brick_terrace_3_0" />
 <tile id="1072" class="roof_brick_terrace_4_0" />
 <tile id="1073" class="roof_grocery_0_0" />
 <tile id="1074" class="roof_grocery_1_0" />
 <tile id="1075" class="roof_grocery_2_0" />
 <tile id="1076" class="roof_grocery_3_0" />
 <tile id="1077" class="roof_grocery_4_0" />
 <tile id="1078" class="roof_grocery_5_0" />
 <tile id="1079" class="roof_grocery_6_0" />
 <tile id="1080" class="roof_grocery_7_0" />
 <tile id="1081" class="roof_grocery_8_0" />
 <tile id="1082" class="roof_grocery_9_0" />
 <tile id="1088" class="roof_red_house_0_1" />
 <tile id="1089" class="roof_red_house_1_1" />
 <tile id="1090" class="roof_red_house_2_1" />
 <tile id="1091" class="roof_red_house_3_1" />
 <tile id="1092" class="roof_red_house_4_1" />
 <tile id="1093" class="roof_red_house_5_1" />
 <tile id="1094" class="roof_plum_house_0_1" />
 <tile id="1095" class="roof_plum_house_1_1" />
 <tile id="1096" class="roof_plum_house_2_1" />
 <tile id="1097" class="roof_plum_house_3_1" />
 <tile id="1098" class="roof_plum_house_4_1" />
 <tile id="1099" class="roof_plum_house_5_1" />
 <tile id="1100" class="roof_hut_0_1" />
 <tile id="1101" class="roof_hut_1_1" />
 <tile id="1102" class="roof_hut_2_1" />
 <tile id="1103" class="roof_hut_3_1" />
 <tile id="1104" class="roof_hut_4_1" />
 <tile id="1105" class="roof_villa_0_1" />
 <tile id="1106" class="roof_villa_1_1" />
 <tile id="1107" class="roof_villa_2_1" />
 <tile id="1108" class="roof_villa_3_1" />
 <tile id="1109" class="roof_villa_4_1" />
 <tile id="1110" class="roof_villa_5_1" />
 <tile id="1111" class="roof_villa_6_1" />
 <tile id="1112" class="roof_rose_terrace_0_1" />
 <tile id="1113" class="roof_rose_terrace_1_1" />
 <tile id="1114" class="roof_rose_terrace_2_1" />
 <tile id="1115" class="roof_rose_terrace_3_1" />
 <tile id="1116" class="roof_rose_terrace_4_1" />
 <tile id="1117" class="roof_gold_terrace_0_1" />
 <tile id="1118" class="roof_gold_terrace_1_1" />
 <tile id="1119" class="roof_gold_terrace_2_1" />
 <tile id="1120" class="roof_gold_terrace_3_1" />
 <tile id="1121" class="roof_gold_terrace_4_1" />
 <tile id="1122" class="roof_mint_terrace_0_1" />
 <tile id="1123" class="roof_mint_terrace_1_1" />
 <tile id="1124" class="roof_mint_terrace_2_1" />
 <tile id="1125" class="roof_mint_terrace_3_1" />
 <tile id="1126" class="roof_mint_terrace_4_1" />
 <tile id="1127" class="roof_sky_terrace_0_1" />
 <tile id="1128" class="roof_sky_terrace_1_1" />
 <tile id="1129" class="roof_sky_terrace_2_1" />
 <tile id="1130" class="roof_sky_terrace_3_1" />
 <tile id="1131" class="roof_sky_terrace_4_1" />
 <tile id="1132" class="roof_brick_terrace_0_1" />
 <tile id="1133" class="roof_brick_terrace_1_1" />
 <tile id="1134" class="roof_brick_terrace_2_1" />
 <tile id="1135" class="roof_brick_terrace_3_1" />
 <tile id="1136" class="roof_brick_terrace_4_1" />
 <tile id="1137" class="roof_grocery_0_1" />
 <tile id="1138" class="roof_grocery_1_1" />
 <tile id="1139" class="roof_grocery_2_1" />
 <tile id="1140" class="roof_grocery_3_1" />
 <tile id="1141" class="roof_grocery_4_1" />
 <tile id="1142" class="roof_grocery_5_1" />
 <tile id="1143" class="roof_grocery_6_1" />
 <tile id="1144" class="roof_grocery_7_1" />
 <tile id="1145" class="roof_grocery_8_1" />
 <tile id="1146" class="roof_grocery_9_1" />
 <tile id="1152" class="roof_red_house_0_2" />
 <tile id="1153" class="roof_red_house_1_2" />
 <tile id="1154" class="roof_red_house_2_2" />
 <tile id="1155" class="roof_red_house_3_2" />
 <tile id="1156" class="roof_red_house_4_2" />
 <tile id="1157" class="roof_red_house_5_2" />
 <tile id="1158" class="roof_plum_house_0_2" />
 <tile id="1159" class="roof_plum_house_1_2" />
 <tile id="1160" class="roof_plum_house_2_2" />
 <tile id="1161" class="roof_plum_house_3_2" />
 <tile id="1162" class="roof_plum_house_4_2" />
 <tile id="1163" class="roof_plum_house_5_2" />
 <tile id="1164" class="roof_hut_0_2" />
 <tile id="1165" class="roof_hut_1_2" />
 <tile id="1166" class="roof_hut_2_2" />
 <tile id="1167" class="roof_hut_3_2" />
 <tile id="1168" class="roof_hut_4_2" />
 <tile id="1169" class="roof_villa_0_2" />
 <tile id="1170" class="roof_villa_1_2" />
 <tile id="1171" class="roof_villa_2_2" />
 <tile id="1172" class="roof_villa_3_2" />
 <tile id="1173" class="roof_villa_4_2" />
 <tile id="1174" class="roof_villa_5_2" />
 <tile id="1175" class="roof_villa_6_2" />
 <tile id="1176" class="roof_rose_terrace_0_2" />
 <tile id="1177" class="roof_rose_terrace_1_2" />
 <tile id="1178" class="roof_rose_terrace_2_2" />
 <tile id="1179" class="roof_rose_terrace_3_2" />
 <tile id="1180" class="roof_rose_terrace_4_2" />
 <tile id="1181" class="roof_gold_terrace_0_2" />
 <tile id="1182" class="roof_gold_terrace_1_2" />
 <tile id="1183" class="roof_gold_terrace_2_2" />
 <tile id="1184" class="roof_gold_terrace_3_2" />
 <tile id="1185" class="roof_gold_terrace_4_2" />
 <tile id="1186" class="roof_mint_terrace_0_2" />
 <tile id="1187" class="roof_mint_terrace_1_2" />
 <tile id="1188" class="roof_mint_terrace_2_2" />
 <tile id="1189" class="roof_mint_terrace_3_2" />
 <tile id="1190" class="roof_mint_terrace_4_2" />
 <tile id="1191" class="roof_sky_terrace_0_2" />
 <tile id="1192" class="roof_sky_terrace_1_2" />
 <tile id="1193" class="roof_sky_terrace_2_2" />
 <tile id="1194" class="roof_sky_terrace_3_2" />
 <tile id="1195" class="roof_sky_terrace_4_2" />
 <tile id="1196" class="roof_brick_terrace_0_2" />
 <tile id="1197" class="roof_brick_terrace_1_2" />
 <tile id="1198" class="roof_brick_terrace_2_2" />
 <tile id="1199" class="roof_brick_terrace_3_2" />
 <tile id="1200" class="roof_brick_terrace_4_2" />
 <tile id="1201" class="roof_grocery_0_2" />
 <tile id="1202" class="roof_grocery_1_2" />
 <tile id="1203" class="roof_grocery_2_2" />
 <tile id="1204" class="roof_grocery_3_2" />
 <tile id="1205" class="roof_grocery_4_2" />
 <tile id="1206" class="roof_grocery_5_2" />
 <tile id="1207" class="roof_grocery_6_2" />
 <tile id="1208" class="roof_grocery_7_2" />
 <tile id="1209" class="roof_grocery_8_2" />
 <tile id="1210" class="roof_grocery_9_2" />
 <tile id="1216" class="roof_red_house_0_3" />
 <tile id="1217" class="roof_red_house_1_3" />
 <tile id="1218" class="roof_red_house_2_3" />
 <tile id="1219" class="roof_red_house_3_3" />
 <tile id="1220" class="roof_red_house_4_3" />
 <tile id="1221" class="roof_red_house_5_3" />
 <tile id="1222" class="roof_plum_house_0_3" />
 <tile id="1223" class="roof_plum_house_1_3" />
 <tile id="1224" class="roof_plum_house_2_3" />
 <tile id="1225" class="roof_plum_house_3_3" />
 <tile id="1226" class="roof_plum_house_4_3" />
 <tile id="1227" class="roof_plum_house_5_3" />
 <tile id="1228" class="roof_hut_0_3" />
 <tile id="1229" class="roof_hut_1_3" />
 <tile id="1230" class="roof_hut_2_3" />
 <tile id="1231" class="roof_hut_3_3" />
 <tile id="1232" class="roof_hut_4_3" />
 <tile id="1233" class="roof_villa_0_3" />
 <tile id="1234" class="roof_villa_1_3" />
 <tile id="1235" class="roof_villa_2_3" />
 <tile id="1236" class="roof_villa_3_3" />
 <tile id="1237" class="roof_villa_4_3" />
 <tile id="1238" class="roof_villa_5_3" />
 <tile id="1239" class="roof_villa_6_3" />
 <tile id="1240" class="roof_rose_terrace_0_3" />
 <tile id="1241" class="roof_rose_terrace_1_3" />
 <tile id="1242" class="roof_rose_terrace_2_3" />
 <tile id="1243" class="roof_rose_terrace_3_3" />
 <tile id="1244" class="roof_rose_terrace_4_3" />
 <tile id="1245" class="roof_gold_terrace_0_3" />
 <tile id="1246" class="roof_gold_terrace_1_3" />
 <tile id="1247" class="roof_gold_terrace_2_3" />
 <tile id="1248" class="roof_gold_terrace_3_3" />
 <tile id="1249" class="roof_gold_terrace_4_3" />
 <tile id="1250" class="roof_mint_terrace_0_3" />
 <tile id="1251" class="roof_mint_terrace_1_3" />
 <tile id="1252" class="roof_mint_terrace_2_3" />
 <tile id="1253" class="roof_mint_terrace_3_3" />
 <tile id="1254" class="roof_mint_terrace_4_3" />
 <tile id="1255" class="roof_sky_terrace_0_3" />
 <tile id="1256" class="roof_sky_terrace_1_3" />
 <tile id="1257" class="roof_sky_terrace_2_3" />
 <tile id="1258" class="roof_sky_terrace_3_3" />
 <tile id="1259" class="roof_sky_terrace_4_3" />
 <tile id="1260" class="roof_brick_terrace_0_3" />
 <tile id="1261" class="roof_brick_terrace_1_3" />
 <tile id="1262" class="roof_brick_terrace_2_3" />
 <tile id="1263" class="roof_brick_terrace_3_3" />
 <tile id="1264" class="roof_brick_terrace_4_3" />
 <tile id="1265" class="roof_grocery_0_3" />
 <tile id="1266" class="roof_grocery_1_3" />
 <tile id="1267" class="roof_grocery_2_3" />
 <tile id="1268" class="roof_grocery_3_3" />
 <tile id="1269" class="roof_grocery_4_3" />
 <tile id="1270" class="roof_grocery_5_3" />
 <tile id="1271" class="roof_grocery_6_3" />
 <tile id="1272" class="roof_grocery_7_3" />
 <tile id="1273" class="roof_grocery_8_3" />
 <tile id="1274" class="roof_grocery_9_3" />
 <tile id="1280" class="roof_red_house_0_4" />
 <tile id="1281" class="roof_red_house_1_4" />
 <tile id="1282" class="roof_red_house_2_4" />
 <tile id="1283" class="roof_red_house_3_4" />
 <tile id="1284" class="roof_red_house_4_4" />
 <tile id="1285" class="roof_red_house_5_4" />
 <tile id="1286" class="roof_plum_house_0_4" />
 <tile id="1287" class="roof_plum_house_1_4" />
 <tile id="1288" class="roof_plum_house_2_4" />
 <tile id="1289" class="roof_plum_house_3_4" />
 <tile id="1290" class="roof_plum_house_4_4" />
 <tile id="1291" class="roof_plum_house_5_4" />
 <tile id="1292" class="roof_hut_0_4" />
 <tile id="1293" class="roof_hut_1_4" />
 <tile id="1294" class="roof_hut_2_4" />
 <tile id="1295" class="roof_hut_3_4" />
 <tile id="1296" class="roof_hut_4_4" />
 <tile id="1297" class="roof_villa_0_4" />
 <tile id="1298" class="roof_villa_1_4" />
 <tile id="1299" class="roof_villa_2_4" />
 <tile id="1300" class="roof_villa_3_4" />
 <tile id="1301" class="roof_villa_4_4" />
 <tile id="1302" class="roof_villa_5_4" />
 <tile id="1303" class="roof_villa_6_4" />
 <tile id="1304" class="roof_rose_terrace_0_4" />
 <tile id="1305" class="roof_rose_terrace_1_4" />
 <tile id="1306" class="roof_rose_terrace_2_4" />
 <tile id="1307" class="roof_rose_terrace_3_4" />
 <tile id="1308" class="roof_rose_terrace_4_4" />
 <tile id="1309" class="roof_gold_terrace_0_4" />
 <tile id="1310" class="roof_gold_terrace_1_4" />
 <tile id="1311" class="roof_gold_terrace_2_4" />
 <tile id="1312" class="roof_gold_terrace_3_4" />
 <tile id="1313" class="roof_gold_terrace_4_4" />
 <tile id="1314" class="roof_mint_terrace_0_4" />
 <tile id="1315" class="roof_mint_terrace_1_4" />
 <tile id="1316" class="roof_mint_terrace_2_4" />
 <tile id="1317" class="roof_mint_terrace_3_4" />
 <tile id="1318" class="roof_mint_terrace_4_4" />
 <tile id="1319" class="roof_sky_terrace_0_4" />
 <tile id="1320" class="roof_sky_terrace_1_4" />
 <tile id="1321" class="roof_sky_terrace_2_4" />
 <tile id="1322" class="roof_sky_terrace_3_4" />
 <tile id="1323" class="roof_sky_terrace_4_4" />
 <tile id="1324" class="roof_brick_terrace_0_4" />
 <tile id="1325" class="roof_brick_terrace_1_4" />
 <tile id="1326" class="roof_brick_terrace_2_4" />
 <tile id="1327" class="roof_brick_terrace_3_4" />
 <tile id="1328" class="roof_brick_terrace_4_4" />
 <tile id="1329" class="roof_grocery_0_4" />
 <tile id="1330" class="roof_grocery_1_4" />
 <tile id="1331" class="roof_grocery_2_4" />
 <tile id="1332" class="roof_grocery_3_4" />
 <tile id="1333" class="roof_grocery_4_4" />
 <tile id="1334" class="roof_grocery_5_4" />
 <tile id="1335" class="roof_grocery_6_4" />
 <tile id="1336" class="roof_grocery_7_4" />
 <tile id="1337" class="roof_grocery_8_4" />
 <tile id="1338" class="roof_grocery_9_4" />
 <tile id="1344" class="roof_red_house_0_5" />
 <tile id="1345" class="roof_red_house_1_5" />
 <tile id="1346" class="roof_red_house_2_5" />
 <tile id="1347" class="roof_red_house_3_5" />
 <tile id="1348" class="roof_red_house_4_5" />
 <tile id="1349" class="roof_red_house_5_5" />
 <tile id="1350" class="roof_plum_house_0_5" />
 <tile id="1351" class="roof_plum_house_1_5" />
 <tile id="1352" class="roof_plum_house_2_5" />
 <tile id="1353" class="roof_plum_house_3_5" />
 <tile id="1354" class="roof_plum_house_4_5" />
 <tile id="1355" class="roof_plum_house_5_5" />
 <tile id="1356" class="roof_hut_0_5" />
 <tile id="1357" class="roof_hut_1_5" />
 <tile id="1358" class="roof_hut_2_5" />
 <tile id="1359" class="roof_hut_3_5" />
 <tile id="1360" class="roof_hut_4_5" />
 <tile id="1361" class="roof_villa_0_5" />
 <tile id="1362" class="roof_villa_1_5" />
 <tile id="1363" class="roof_villa_2_5" />
 <tile id="1364" class="roof_villa_3_5" />
 <tile id="1365" class="roof_villa_4_5" />
 <tile id="1366" class="roof_villa_5_5" />
 <tile id="1367" class="roof_villa_6_5" />
 <tile id="1368" class="roof_rose_terrace_0_5" />
 <tile id="1369" class="roof_rose_terrace_1_5" />
 <tile id="1370" class="roof_rose_terrace_2_5" />
 <tile id="1371" class="roof_rose_terrace_3_5" />
 <tile id="1372" class="roof_rose_terrace_4_5" />
 <tile id="1373" class="roof_gold_terrace_0_5" />
 <tile id="1374" class="roof_gold_terrace_1_5" />
 <tile id="1375" class="roof_gold_terrace_2_5" />
 <tile id="1376" class="roof_gold_terrace_3_5" />
 <tile id="1377" class="roof_gold_terrace_4_5" />
 <tile id="1378" class="roof_mint_terrace_0_5" />
 <tile id="1379" class="roof_mint_terrace_1_5" />
 <tile id="1380" class="roof_mint_terrace_2_5" />
 <tile id="1381" class="roof_mint_terrace_3_5" />
 <tile id="1382" class="roof_mint_terrace_4_5" />
 <tile id="1383" class="roof_sky_terrace_0_5" />
 <tile id="1384" class="roof_sky_terrace_1_5" />
 <tile id="1385" class="roof_sky_terrace_2_5" />
 <tile id="1386" class="roof_sky_terrace_3_5" />
 <tile id="1387" class="roof_sky_terrace_4_5" />
 <tile id="1388" class="roof_brick_terrace_0_5" />
 <tile id="1389" class="roof_brick_terrace_1_5" />
 <tile id="1390" class="roof_brick_terrace_2_5" />
 <tile id="1391" class="roof_brick_terrace_3_5" />
 <tile id="1392" class="roof_brick_terrace_4_5" />
 <tile id="1393" class="roof_grocery_0_5" />
 <tile id="1394" class="roof_grocery_1_5" />
 <tile id="1395" class="roof_grocery_2_5" />
 <tile id="1396" class="roof_grocery_3_5" />
 <tile id="1397" class="roof_grocery_4_5" />
 <tile id="1398" class="roof_grocery_5_5" />
 <tile id="1399" class="roof_grocery_6_5" />
 <tile id="1400" class="roof_grocery_7_5" />
 <tile id="1401" class="roof_grocery_8_5" />
 <tile id="1402" class="roof_grocery_9_5" />
 <tile id="1457" class="roof_grocery_0_6" />
 <tile id="1458" class="roof_grocery_1_6" />
 <tile id="1459" class="roof_grocery_2_6" />
 <tile id="1460" class="roof_grocery_3_6" />
 <tile id="1461" class="roof_grocery_4_6" />
 <tile id="1462" class="roof_grocery_5_6" />
 <tile id="1463" class="roof_grocery_6_6" />
 <tile id="1464" class="roof_grocery_7_6" />
 <tile id="1465" class="roof_grocery_8_6" />
 <tile id="1466" class="roof_grocery_9_6" />
 <tile id="1472" class="roof_tea_room_0_0" />
 <tile id="1473" class="roof_tea_room_1_0" />
 <tile id="1474" class="roof_tea_room_2_0" />
 <tile id="1475" class="roof_tea_room_3_0" />
 <tile id="1476" class="roof_tea_room_4_0" />
 <tile id="1477" class="roof_tea_room_5_0" />
 <tile id="1478" class="roof_tea_room_6_0" />
 <tile id="1479" class="roof_tea_room_7_0" />
 <tile id="1480" class="roof_town_hall_0_0" />
 <tile id="1481" class="roof_town_hall_1_0" />
 <tile id="1482" class="roof_town_hall_2_0" />
 <tile id="1483" class="roof_town_hall_3_0" />
 <tile id="1484" class="roof_town_hall_4_0" />
 <tile id="1485" class="roof_town_hall_5_0" />
 <tile id="1486" class="roof_town_hall_6_0" />
 <tile id="1487" class="roof_town_hall_7_0" />
 <tile id="1488" class="roof_town_hall_8_0" />
 <tile id="1489" class="roof_town_hall_9_0" />
 <tile id="1490" class="roof_town_hall_10_0" />
 <tile id="1491" class="roof_town_hall_11_0" />
 <tile id="1492" class="roof_clinic_0_0" />
 <tile id="1493" class="roof_clinic_1_0" />
 <tile id="1494" class="roof_clinic_2_0" />
 <tile id="1495" class="roof_clinic_3_0" />
 <tile id="1496" class="roof_clinic_4_0" />
 <tile id="1497" class="roof_clinic_5_0" />
 <tile id="1498" class="roof_clinic_6_0" />
 <tile id="1499" class="roof_clinic_7_0" />
 <tile id="1500" class="roof_clinic_8_0" />
 <tile id="1501" class="roof_clinic_9_0" />
 <tile id="1502" class="roof_clinic_10_0" />
 <tile id="1503" class="roof_clinic_11_0" />
 <tile id="1505" class="mosaic_1_0" />
 <tile id="1506" class="mosaic_2_0" />
 <tile id="1507" class="mosaic_3_0" />
 <tile id="1508" class="mosaic_4_0" />
 <tile id="1509" class="mosaic_5_0" />
 <tile id="1511" class="roof_pub_0_0" />
 <tile id="1512" class="roof_pub_1_0" />
 <tile id="1513" class="roof_pub_2_0" />
 <tile id="1514" class="roof_pub_3_0" />
 <tile id="1515" class="roof_pub_4_0" />
 <tile id="1516" class="roof_pub_5_0" />
 <tile id="1517" class="roof_pub_6_0" />
 <tile id="1518" class="roof_pub_7_0" />
 <tile id="1519" class="roof_pub_8_0" />
 <tile id="1520" class="roof_pub_9_0" />
 <tile id="1521" class="roof_pub_10_0" />
 <tile id="1522" class="roof_pub_11_0" />
 <tile id="1523" class="roof_bakery_0_0" />
 <tile id="1524" class="roof_bakery_1_0" />
 <tile id="1525" class="roof_bakery_2_0" />
 <tile id="1526" class="roof_bakery_3_0" />
 <tile id="1527" class="roof_bakery_4_0" />
 <tile id="1528" class="roof_bakery_5_0" />
 <tile id="1529" class="roof_bakery_6_0" />
 <tile id="1530" class="roof_bakery_7_0" />
 <tile id="1536" class="roof_tea_room_0_1" />
 <tile id="1537" class="roof_tea_room_1_1" />
 <tile id="1538" class="roof_tea_room_2_1" />
 <tile id="1539" class="roof_tea_room_3_1" />
 <tile id="1540" class="roof_tea_room_4_1" />
 <tile id="1541" class="roof_tea_room_5_1" />
 <tile id="1542" class="roof_tea_room_6_1" />
 <tile id="1543" class="roof_tea_room_7_1" />
 <tile id="1544" class="roof_town_hall_0_1" />
 <tile id="1545" class="roof_town_hall_1_1" />
 <tile id="1546" class="roof_town_hall_2_1" />
 <tile id="1547" class="roof_town_hall_3_1" />
 <tile id="1548" class="roof_town_hall_4_1" />
 <tile id="1549" class="roof_town_hall_5_1" />
 <tile id="1550" class="roof_town_hall_6_1" />
 <tile id="1551" class="roof_town_hall_7_1" />
 <tile id="1552" class="roof_town_hall_8_1" />
 <tile id="1553" class="roof_town_hall_9_1" />
 <tile id="1554" class="roof_town_hall_10_1" />
 <tile id="1555" class="roof_town_hall_11_1" />
 <tile id="1556" class="roof_clinic_0_1" />
 <tile id="1557" class="roof_clinic_1_1" />
 <tile id="1558" class="roof_clinic_2_1" />
 <tile id="1559" class="roof_clinic_3_1" />
 <tile id="1560" class="roof_clinic_4_1" />
 <tile id="1561" class="roof_clinic_5_1" />
 <tile id="1562" class="roof_clinic_6_1" />
 <tile id="1563" class="roof_clinic_7_1" />
 <tile id="1564" class="roof_clinic_8_1" />
 <tile id="1565" class="roof_clinic_9_1" />
 <tile id="1566" class="roof_clinic_10_1" />
 <tile id="1567" class="roof_clinic_11_1" />
 <tile id="1568" class="mosaic_0_1" />
 <tile id="1569" class="mosaic_1_1" />
 <tile id="1570" class="mosaic_2_1" />
 <tile id="1571" class="mosaic_3_1" />
 <tile id="1572" class="mosaic_4_1" />
 <tile id="1573" class="mosaic_5_1" />
 <tile id="1574" class="mosaic_6_1" />
 <tile id="1575" class="roof_pub_0_1" />
 <tile id="1576" class="roof_pub_1_1" />
 <tile id="1577" class="roof_pub_2_1" />
 <tile id="1578" class="roof_pub_3_1" />
 <tile id="1579" class="roof_pub_4_1" />
 <tile id="1580" class="roof_pub_5_1" />
 <tile id="1581" class="roof_pub_6_1" />
 <tile id="1582" class="roof_pub_7_1" />
 <tile id="1583" class="roof_pub_8_1" />
 <tile id="1584" class="roof_pub_9_1" />
 <tile id="1585" class="roof_pub_10_1" />
 <tile id="1586" class="roof_pub_11_1" />
 <tile id="1587" class="roof_bakery_0_1" />
 <tile id="1588" class="roof_bakery_1_1" />
 <tile id="1589" class="roof_bakery_2_1" />
 <tile id="1590" class="roof_bakery_3_1" />
 <tile id="1591" class="roof_bakery_4_1" />
 <tile id="1592" class="roof_bakery_5_1" />
 <tile id="1593" class="roof_bakery_6_1" />
 <tile id="1594" class="roof_bakery_7_1" />
 <tile id="1600" class="roof_tea_room_0_2" />
 <tile id="1601" class="roof_tea_room_1_2" />
 <tile id="1602" class="roof_tea_room_2_2" />
 <tile id="1603" class="roof_tea_room_3_2" />
 <tile id="1604" class="roof_tea_room_4_2" />
 <tile id="1605" class="roof_tea_room_5_2" />
 <tile id="1606" class="roof_tea_room_6_2" />
 <tile id="1607" class="roof_tea_room_7_2" />
 <tile id="1608" class="roof_town_hall_0_2" />
 <tile id="1609" class="roof_town_hall_1_2" />
 <tile id="1610" class="roof_town_hall_2_2" />
 <tile id="1611" class="roof_town_hall_3_2" />
 <tile id="1612" class="roof_town_hall_4_2" />
 <tile id="1613" class="roof_town_hall_5_2" />
 <tile id="1614" class="roof_town_hall_6_2" />
 <tile id="1615" class="roof_town_hall_7_2" />
 <tile id="1616" class="roof_town_hall_8_2" />
 <tile id="1617" class="roof_town_hall_9_2" />
 <tile id="1618" class="roof_town_hall_10_2" />
 <tile id="1619" class="roof_town_hall_11_2" />
 <tile id="1620" class="roof_clinic_0_2" />
 <tile id="1621" class="roof_clinic_1_2" />
 <tile id="1622" class="roof_clinic_2_2" />
 <tile id="1623" class="roof_clinic_3_2" />
 <tile id="1624" class="roof_clinic_4_2" />
 <tile id="1625" class="roof_clinic_5_2" />
 <tile id="1626" class="roof_clinic_6_2" />
 <tile id="1627" class="roof_clinic_7_2" />
 <tile id="1628" class="roof_clinic_8_2" />
 <tile id="1629" class="roof_clinic_9_2" />
 <tile id="1630" class="roof_clinic_10_2" />
 <tile id="1631" class="roof_clinic_11_2" />
 <tile id="1632" class="mosaic_0_2" />
 <tile id="1633" class="mosaic_1_2" />
 <tile id="1634" class="mosaic_2_2" />
 <tile id="1635" class="mosaic_3_2" />
 <tile id="1636" class="mosaic_4_2" />
 <tile id="1637" class="mosaic_5_2" />
 <tile id="1638" class="mosaic_6_2" />
 <tile id="1639" class="roof_pub_0_2" />
 <tile id="1640" class="roof_pub_1_2" />
 <tile id="1641" class="roof_pub_2_2" />
 <tile id="1642" class="roof_pub_3_2" />
 <tile id="1643" class="roof_pub_4_2" />
 <tile id="1644" class="roof_pub_5_2" />
 <tile id="1645" class="roof_pub_6_2" />
 <tile id="1646" class="roof_pub_7_2" />
 <tile id="1647" class="roof_pub_8_2" />
 <tile id="1648" class="roof_pub_9_2" />
 <tile id="1649" class="roof_pub_10_2" />
 <tile id="1650" class="roof_pub_11_2" />
 <tile id="1651" class="roof_bakery_0_2" />
 <tile id="1652" class="roof_bakery_1_2" />
 <tile id="1653" class="roof_bakery_2_2" />
 <tile id="1654" class="roof_bakery_3_2" />
 <tile id="1655" class="roof_bakery_4_2" />
 <tile id="1656" class="roof_bakery_5_2" />
 <tile id="1657" class="roof_bakery_6_2" />
 <tile id="1658" class="roof_bakery_7_2" />
 <tile id="1664" class="roof_tea_room_0_3" />
 <tile id="1665" class="roof_tea_room_1_3" />
 <tile id="1666" class="roof_tea_room_2_3" />
 <tile id="1667" class="roof_tea_room_3_3" />
 <tile id="1668" class="roof_tea_room_4_3" />
 <tile id="1669" class="roof_tea_room_5_3" />
 <tile id="1670" class="roof_tea_room_6_3" />
 <tile id="1671" class="roof_tea_room_7_3" />
 <tile id="1672" class="roof_town_hall_0_3" />
 <tile id="1673" class="roof_town_hall_1_3" />
 <tile id="1674" class="roof_town_hall_2_3" />
 <tile id="1675" class="roof_town_hall_3_3" />
 <tile id="1676" class="roof_town_hall_4_3" />
 <tile id="1677" class="roof_town_hall_5_3" />
 <tile id="1678" class="roof_town_hall_6_3" />
 <tile id="1679" class="roof_town_hall_7_3" />
 <tile id="1680" class="roof_town_hall_8_3" />
 <tile id="1681" class="roof_town_hall_9_3" />
 <tile id="1682" class="roof_town_hall_10_3" />
 <tile id="1683" class="roof_town_hall_11_3" />
 <tile id="1684" class="roof_clinic_0_3" />
 <tile id="1685" class="roof_clinic_1_3" />
 <tile id="1686" class="roof_clinic_2_3" />
 <tile id="1687" class="roof_clinic_3_3" />
 <tile id="1688" class="roof_clinic_4_3" />
 <tile id="1689" class="roof_clinic_5_3" />
 <tile id="1690" class="roof_clinic_6_3" />
 <tile id="1691" class="roof_clinic_7_3" />
 <tile id="1692" class="roof_clinic_8_3" />
 <tile id="1693" class="roof_clinic_9_3" />
 <tile id="1694" class="roof_clinic_10_3" />
 <tile id="1695" class="roof_clinic_11_3" />
 <tile id="1696" class="mosaic_0_3" />
 <tile id="1697" class="mosaic_1_3" />
 <tile id="1698" class="mosaic_2_3" />
 <tile id="1699" class="mosaic_3_3" />
 <tile id="1700" class="mosaic_4_3" />
 <tile id="1701" class="mosaic_5_3" />
 <tile id="1702" class="mosaic_6_3" />
 <tile id="1703" class="roof_pub_0_3" />
 <tile id="1704" class="roof_pub_1_3" />
 <tile id="1705" class="roof_pub_2_3" />
 <tile id="1706" class="roof_pub_3_3" />
 <tile id="1707" class="roof_pub_4_3" />
 <tile id="1708" class="roof_pub_5_3" />
 <tile id="1709" class="roof_pub_6_3" />
 <tile id="1710" class="roof_pub_7_3" />
 <tile id="1711" class="roof_pub_8_3" />
 <tile id="1712" class="roof_pub_9_3" />
 <tile id="1713" class="roof_pub_10_3" />
 <tile id="1714" class="roof_pub_11_3" />
 <tile id="1715" class="roof_bakery_0_3" />
 <tile id="1716" class="roof_bakery_1_3" />
 <tile id="1717" class="roof_bakery_2_3" />
 <tile id="1718" class="roof_bakery_3_3" />
 <tile id="1719" class="roof_bakery_4_3" />
 <tile id="1720" class="roof_bakery_5_3" />
 <tile id="1721" class="roof_bakery_6_3" />
 <tile id="1722" class="roof_bakery_7_3" />
 <tile id="1728" class="roof_tea_room_0_4" />
 <tile id="1729" class="roof_tea_room_1_4" />
 <tile id="1730" class="roof_tea_room_2_4" />
 <tile id="1731" class="roof_tea_room_3_4" />
 <tile id="1732" class="roof_tea_room_4_4" />
 <tile id="1733" class="roof_tea_room_5_4" />
 <tile id="1734" class="roof_tea_room_6_4" />
 <tile id="1735" class="roof_tea_room_7_4" />
 <tile id="1736" class="roof_town_hall_0_4" />
 <tile id="1737" class="roof_town_hall_1_4" />
 <tile id="1738" class="roof_town_hall_2_4" />
 <tile id="1739" class="roof_town_hall_3_4" />
 <tile id="1740" class="roof_town_hall_4_4" />
 <tile id="1741" class="roof_town_hall_5_4" />
 <tile id="1742" class="roof_town_hall_6_4" />
 <tile id="1743" class="roof_town_hall_7_4" />
 <tile id="1744" class="roof_town_hall_8_4" />
 <tile id="1745" class="roof_town_hall_9_4" />
 <tile id="1746" class="roof_town_hall_10_4" />
 <tile id="1747" class="roof_town_hall_11_4" />
 <tile id="1748" class="roof_clinic_0_4" />
 <tile id="1749" class="roof_clinic_1_4" />
 <tile id="1750" class="roof_clinic_2_4" />
 <tile id="1751" class="roof_clinic_3_4" />
 <tile id="1752" class="roof_clinic_4_4" />
 <tile id="1753" class="roof_clinic_5_4" />
 <tile id="1754" class="roof_clinic_6_4" />
 <tile id="1755" class="roof_clinic_7_4" />
 <tile id="1756" class="roof_clinic_8_4" />
 <tile id="1757" class="roof_clinic_9_4" />
 <tile id="1758" class="roof_clinic_10_4" />
 <tile id="1759" class="roof_clinic_11_4" />
 <tile id="1760" class="mosaic_0_4" />
 <tile id="1761" class="mosaic_1_4" />
 <tile id="1762" class="mosaic_2_4" />
 <tile id="1763" class="mosaic_3_4" />
 <tile id="1764" class="mosaic_4_4" />
 <tile id="1765" class="mosaic_5_4" />
 <tile id="1766" class="mosaic_6_4" />
 <tile id="1767" class="roof_pub_0_4" />
 <tile id="1768" class="roof_pub_1_4" />
 <tile id="1769" class="roof_pub_2_4" />
 <tile id="1770" class="roof_pub_3_4" />
 <tile id="1771" class="roof_pub_4_4" />
 <tile id="1772" class="roof_pub_5_4" />
 <tile id="1773" class="roof_pub_6_4" />
 <tile id="1774" class="roof_pub_7_4" />
 <tile id="1775" class="roof_pub_8_4" />
 <tile id="1776" class="roof_pub_9_4" />
 <tile id="1777" class="roof_pub_10_4" />
 <tile id="1778" class="roof_pub_11_4" />
 <tile id="1779" class="roof_bakery_0_4" />
 <tile id="1780" class="roof_bakery_1_4" />
 <tile id="1781" class="roof_bakery_2_4" />
 <tile id="1782" class="roof_bakery_3_4" />
 <tile id="1783" class="roof_bakery_4_4" />
 <tile id="1784" class="roof_bakery_5_4" />
 <tile id="1785" class="roof_bakery_6_4" />
 <tile id="1786" class="roof_bakery_7_4" />
 <tile id="1792" class="roof_tea_room_0_5" />
 <tile id="1793" class="roof_tea_room_1_5" />
 <tile id="1794" class="roof_tea_room_2_5" />
 <tile id="1795" class="roof_tea_room_3_5" />
 <tile id="1796" class="roof_tea_room_4_5" />
 <tile id="1797" class="roof_tea_room_5_5" />
 <tile id="1798" class="roof_tea_room_6_5" />
 <tile id="1799" class="roof_tea_room_7_5" />
 <tile id="1800" class="roof_town_hall_0_5" />
 <tile id="1801" class="roof_town_hall_1_5" />
 <tile id="1802" class="roof_town_hall_2_5" />
 <tile id="1803" class="roof_town_hall_3_5" />
 <tile id="1804" class="roof_town_hall_4_5" />
 <tile id="1805" class="roof_town_hall_5_5" />
 <tile id="1806" class="roof_town_hall_6_5" />
 <tile id="1807" class="roof_town_hall_7_5" />
 <tile id="1808" class="roof_town_hall_8_5" />
 <tile id="1809" class="roof_town_hall_9_5" />
 <tile id="1810" class="roof_town_hall_10_5" />
 <tile id="1811" class="roof_town_hall_11_5" />
 <tile id="1812" class="roof_clinic_0_5" />
 <tile id="1813" class="roof_clinic_1_5" />
 <tile id="1814" class="roof_clinic_2_5" />
 <tile id="1815" class="roof_clinic_3_5" />
 <tile id="1816" class="roof_clinic_4_5" />
 <tile id="1817" class="roof_clinic_5_5" />
 <tile id="1818" class="roof_clinic_6_5" />
 <tile id="1819" class="roof_clinic_7_5" />
 <tile id="1820" class="roof_clinic_8_5" />
 <tile id="1821" class="roof_clinic_9_5" />
 <tile id="1822" class="roof_clinic_10_5" />
 <tile id="1823" class="roof_clinic_11_5" />
 <tile id="1824" class="mosaic_0_5" />
 <tile id="1825" class="mosaic_1_5" />
 <tile id="1826" class="mosaic_2_5" />
 <tile id="1827" class="mosaic_3_5" />
 <tile id="1828" class="mosaic_4_5" />
 <tile id="1829" class="mosaic_5_5" />
 <tile id="1830" class="mosaic_6_5" />
 <tile id="1831" class="roof_pub_0_5" />
 <tile id="1832" class="roof_pub_1_5" />
 <tile id="1833" class="roof_pub_2_5" />
 <tile id="1834" class="roof_pub_3_5" />
 <tile id="1835" class="roof_pub_4_5" />
 <tile id="1836" class="roof_pub_5_5" />
 <tile id="1837" class="roof_pub_6_5" />
 <tile id="1838" class="roof_pub_7_5" />
 <tile id="1839" class="roof_pub_8_5" />
 <tile id="1840" class="roof_pub_9_5" />
 <tile id="1841" class="roof_pub_10_5" />
 <tile id="1842" class="roof_pub_11_5" />
 <tile id="1843" class="roof_bakery_0_5" />
 <tile id="1844" class="roof_bakery_1_5" />
 <tile id="1845" class="roof_bakery_2_5" />
 <tile id="1846" class="roof_bakery_3_5" />
 <tile id="1847" class="roof_bakery_4_5" />
 <tile id="1848" class="roof_bakery_5_5" />
 <tile id="1849" class="roof_bakery_6_5" />
 <tile id="1850" class="roof_bakery_7_5" />
 <tile id="1856" class="roof_tea_room_0_6" />
 <tile id="1857" class="roof_tea_room_1_6" />
 <tile id="1858" class="roof_tea_room_2_6" />
 <tile id="1859" class="roof_tea_room_3_6" />
 <tile id="1860" class="roof_tea_room_4_6" />
 <tile id="1861" class="roof_tea_room_5_6" />
 <tile id="1862" class="roof_tea_room_6_6" />
 <tile id="1863" class="roof_tea_room_7_6" />
 <tile id="1864" class="roof_town_hall_0_6" />
 <tile id="1865" class="roof_town_hall_1_6" />
 <tile id="1866" class="roof_town_hall_2_6" />
 <tile id="1867" class="roof_town_hall_3_6" />
 <tile id="1868" class="roof_town_hall_4_6" />
 <tile id="1869" class="roof_town_hall_5_6" />
 <tile id="1870" class="roof_town_hall_6_6" />
 <tile id="1871" class="roof_town_hall_7_6" />
 <tile id="1872" class="roof_town_hall_8_6" />
 <tile id="1873" class="roof_town_hall_9_6" />
 <tile id="1874" class="roof_town_hall_10_6" />
 <tile id="1875" class="roof_town_hall_11_6" />
 <tile id="1876" class="roof_clinic_0_6" />
 <tile id="1877" class="roof_clinic_1_6" />
 <tile id="1878" class="roof_clinic_2_6" />
 <tile id="1879" class="roof_clinic_3_6" />
 <tile id="1880" class="roof_clinic_4_6" />
 <tile id="1881" class="roof_clinic_5_6" />
 <tile id="1882" class="roof_clinic_6_6" />
 <tile id="1883" class="roof_clinic_7_6" />
 <tile id="1884" class="roof_clinic_8_6" />
 <tile id="1885" class="roof_clinic_9_6" />
 <tile id="1886" class="roof_clinic_10_6" />
 <tile id="1887" class="roof_clinic_11_6" />
 <tile id="1889" class="mosaic_1_6" />
 <tile id="1890" class="mosaic_2_6" />
 <tile id="1891" class="mosaic_3_6" />
 <tile id="1892" class="mosaic_4_6" />
 <tile id="1893" class="mosaic_5_6" />
 <tile id="1895" class="roof_pub_0_6" />
 <tile id="1896" class="roof_pub_1_6" />
 <tile id="1897" class="roof_pub_2_6" />
 <tile id="1898" class="roof_pub_3_6" />
 <tile id="1899" class="roof_pub_4_6" />
 <tile id="1900" class="roof_pub_5_6" />
 <tile id="1901" class="roof_pub_6_6" />
 <tile id="1902" class="roof_pub_7_6" />
 <tile id="1903" class="roof_pub_8_6" />
 <tile id="1904" class="roof_pub_9_6" />
 <tile id="1905" class="roof_pub_10_6" />
 <tile id="1906" class="roof_pub_11_6" />
 <tile id="1907" class="roof_bakery_0_6" />
 <tile id="1908" class="roof_bakery_1_6" />
 <tile id="1909" class="roof_bakery_2_6" />
 <tile id="1910" class="roof_bakery_3_6" />
 <tile id="1911" class="roof_bakery_4_6" />
 <tile id="1912" class="roof_bakery_5_6" />
 <tile id="1913" class="roof_bakery_6_6" />
 <tile id="1914" class="roof_bakery_7_6" />
 <tile id="1959" class="roof_pub_0_7" />
 <tile id="1960" class="roof_pub_1_7" />
 <tile id="1961" class="roof_pub_2_7" />
 <tile id="1962" class="roof_pub_3_7" />
 <tile id="1963" class="roof_pub_4_7" />
 <tile id="1964" class="roof_pub_5_7" />
 <tile id="1965" class="roof_pub_6_7" />
 <tile id="1966" class="roof_pub_7_7" />
 <tile id="1967" class="roof_pub_8_7" />
 <tile id="1968" class="roof_pub_9_7" />
 <tile id="1969" class="roof_pub_10_7" />
 <tile id="1970" class="roof_pub_11_7" />
 <tile id="1971" class="roof_bakery_0_7" />
 <tile id="1972" class="roof_bakery_1_7" />
 <tile id="1973" class="roof_bakery_2_7" />
 <tile id="1974" class="roof_bakery_3_7" />
 <tile id="1975" class="roof_bakery_4_7" />
 <tile id="1976" class="roof_bakery_5_7" />
 <tile id="1977" class="roof_bakery_6_7" />
 <tile id="1978" class="roof_bakery_7_7" />
 <tile id="1984" class="roof_kettle_cafe_0_0" />
 <tile id="1985" class="roof_kettle_cafe_1_0" />
 <tile id="1986" class="roof_kettle_cafe_2_0" />
 <tile id="1987" class="roof_kettle_cafe_3_0" />
 <tile id="1988" class="roof_kettle_cafe_4_0" />
 <tile id="1989" class="roof_kettle_cafe_5_0" />
 <tile id="1990" class="roof_kettle_cafe_6_0" />
 <tile id="1991" class="roof_kettle_cafe_7_0" />
 <tile id="1992" class="roof_kettle_cafe_8_0" />
 <tile id="1993" class="roof_kettle_cafe_9_0" />
 <tile id="1994" class="roof_bank_0_0" />
 <tile id="1995" class="roof_bank_1_0" />
 <tile id="1996" class="roof_bank_2_0" />
 <tile id="1997" class="roof_bank_3_0" />
 <tile id="1998" class="roof_bank_4_0" />
 <tile id="1999" class="roof_bank_5_0" />
 <tile id="2000" class="roof_bank_6_0" />
 <tile id="2001" class="roof_bank_7_0" />
 <tile id="2002" class="roof_cinema_0_0" />
 <tile id="2003" class="roof_cinema_1_0" />
 <tile id="2004" class="roof_cinema_2_0" />
 <tile id="2005" class="roof_cinema_3_0" />
 <tile id="2006" class="roof_cinema_4_0" />
 <tile id="2007" class="roof_cinema_5_0" />
 <tile id="2008" class="roof_cinema_6_0" />
 <tile id="2009" class="roof_cinema_7_0" />
 <tile id="2010" class="roof_cinema_8_0" />
 <tile id="2011" class="roof_cinema_9_0" />
 <tile id="2012" class="roof_gym_0_0" />
 <tile id="2013" class="roof_gym_1_0" />
 <tile id="2014" class="roof_gym_2_0" />
 <tile id="2015" class="roof_gym_3_0" />
 <tile id="2016" class="roof_gym_4_0" />
 <tile id="2017" class="roof_gym_5_0" />
 <tile id="2018" class="roof_gym_6_0" />
 <tile id="2019" class="roof_gym_7_0" />
 <tile id="2020" class="roof_office_0_0" />
 <tile id="2021" class="roof_office_1_0" />
 <tile id="2022" class="roof_office_2_0" />
 <tile id="2023" class="roof_office_3_0" />
 <tile id="2024" class="roof_office_4_0" />
 <tile id="2025" class="roof_office_5_0" />
 <tile id="2026" class="roof_office_6_0" />
 <tile id="2027" class="roof_office_7_0" />
 <tile id="2028" class="roof_office_8_0" />
 <tile id="2029" class="roof_office_9_0" />
 <tile id="2030" class="roof_workshop_0_0" />
 <tile id="2031" class="roof_workshop_1_0" />
 <tile id="2032" class="roof_workshop_2_0" />
 <tile id="2033" class="roof_workshop_3_0" />
 <tile id="2034" class="roof_workshop_4_0" />
 <tile id="2035" class="roof_workshop_5_0" />
 <tile id="2036" class="roof_workshop_6_0" />
 <tile id="2037" class="roof_workshop_7_0" />
 <tile id="2038" class="roof_workshop_8_0" />
 <tile id="2039" class="roof_workshop_9_0" />
 <tile id="2040" class="roof_workshop_10_0" />
 <tile id="2041" class="roof_workshop_11_0" />
 <tile id="2048" class="roof_kettle_cafe_0_1" />
 <tile id="2049" class="roof_kettle_cafe_1_1" />
 <tile id="2050" class="roof_kettle_cafe_2_1" />
 <tile id="2051" class="roof_kettle_cafe_3_1" />
 <tile id="2052" class="roof_kettle_cafe_4_1" />
 <tile id="2053" class="roof_kettle_cafe_5_1" />
 <tile id="2054" class="roof_kettle_cafe_6_1" />
 <tile id="2055" class="roof_kettle_cafe_7_1" />
 <tile id="2056" class="roof_kettle_cafe_8_1" />
 <tile id="2057" class="roof_kettle_cafe_9_1" />
 <tile id="2058" class="roof_bank_0_1" />
 <tile id="2059" class="roof_bank_1_1" />
 <tile id="2060" class="roof_bank_2_1" />
 <tile id="2061" class="roof_bank_3_1" />
 <tile id="2062" class="roof_bank_4_1" />
 <tile id="2063" class="roof_bank_5_1" />
 <tile id="2064" class="roof_bank_6_1" />
 <tile id="2065" class="roof_bank_7_1" />
 <tile id="2066" class="roof_cinema_0_1" />
 <tile id="2067" class="roof_cinema_1_1" />
 <tile id="2068" class="roof_cinema_2_1" />
 <tile id="2069" class="roof_cinema_3_1" />
 <tile id="2070" class="roof_cinema_4_1" />
 <tile id="2071" class="roof_cinema_5_1" />
 <tile id="2072" class="roof_cinema_6_1" />
 <tile id="2073" class="roof_cinema_7_1" />
 <tile id="2074" class="roof_cinema_8_1" />
 <tile id="2075" class="roof_cinema_9_1" />
 <tile id="2076" class="roof_gym_0_1" />
 <tile id="2077" class="roof_gym_1_1" />
 <tile id="2078" class="roof_gym_2_1" />
 <tile id="2079" class="roof_gym_3_1" />
 <tile id="2080" class="roof_gym_4_1" />
 <tile id="2081" class="roof_gym_5_1" />
 <tile id="2082" class="roof_gym_6_1" />
 <tile id="2083" class="roof_gym_7_1" />
 <tile id="2084" class="roof_office_0_1" />
 <tile id="2085" class="roof_office_1_1" />
 <tile id="2086" class="roof_office_2_1" />
 <tile id="2087" class="roof_office_3_1" />
 <tile id="2088" class="roof_office_4_1" />
 <tile id="2089" class="roof_office_5_1" />
 <tile id="2090" class="roof_office_6_1" />
 <tile id="2091" class="roof_office_7_1" />
 <tile id="2092" class="roof_office_8_1" />
 <tile id="2093" class="roof_office_9_1" />
 <tile id="2094" class="roof_workshop_0_1" />
 <tile id="2095" class="roof_workshop_1_1" />
 <tile id="2096" class="roof_workshop_2_1" />
 <tile id="2097" class="roof_workshop_3_1" />
 <tile id="2098" class="roof_workshop_4_1" />
 <tile id="2099" class="roof_workshop_5_1" />
 <tile id="2100" class="roof_workshop_6_1" />
 <tile id="2101" class="roof_workshop_7_1" />
 <tile id="2102" class="roof_workshop_8_1" />
 <tile id="2103" class="roof_workshop_9_1" />
 <tile id="2104" class="roof_workshop_10_1" />
 <tile id="2105" class="roof_workshop_11_1" />
 <tile id="2112" class="roof_kettle_cafe_0_2" />
 <tile id="2113" class="roof_kettle_cafe_1_2" />
 <tile id="2114" class="roof_kettle_cafe_2_2" />
 <tile id="2115" class="roof_kettle_cafe_3_2" />
 <tile id="2116" class="roof_kettle_cafe_4_2" />
 <tile id="2117" class="roof_kettle_cafe_5_2" />
 <tile id="2118" class="roof_kettle_cafe_6_2" />
 <tile id="2119" class="roof_kettle_cafe_7_2" />
 <tile id="2120" class="roof_kettle_cafe_8_2" />
 <tile id="2121" class="roof_kettle_cafe_9_2" />
 <tile id="2122" class="roof_bank_0_2" />
 <tile id="2123" class="roof_bank_1_2" />
 <tile id="2124" class="roof_bank_2_2" />
 <tile id="2125" class="roof_bank_3_2" />
 <tile id="2126" class="roof_bank_4_2" />
 <tile id="2127" class="roof_bank_5_2" />
 <tile id="2128" class="roof_bank_6_2" />
 <tile id="2129" class="roof_bank_7_2" />
 <tile id="2130" class="roof_cinema_0_2" />
 <tile id="2131" class="roof_cinema_1_2" />
 <tile id="2132" class="roof_cinema_2_2" />
 <tile id="2133" class="roof_cinema_3_2" />
 <tile id="2134" class="roof_cinema_4_2" />
 <tile id="2135" class="roof_cinema_5_2" />
 <tile id="2136" class="roof_cinema_6_2" />
 <tile id="2137" class="roof_cinema_7_2" />
 <tile id="2138" class="roof_cinema_8_2" />
 <tile id="2139" class="roof_cinema_9_2" />
 <tile id="2140" class="roof_gym_0_2" />
 <tile id="2141" class="roof_gym_1_2" />
 <tile id="2142" class="roof_gym_2_2" />
 <tile id="2143" class="roof_gym_3_2" />
 <tile id="2144" class="roof_gym_4_2" />
 <tile id="2145" class="roof_gym_5_2" />
 <tile id="2146" class="roof_gym_6_2" />
 <tile id="2147" class="roof_gym_7_2" />
 <tile id="2148" class="roof_office_0_2" />
 <tile id="2149" class="roof_office_1_2" />
 <tile id="2150" class="roof_office_2_2" />
 <tile id="2151" class="roof_office_3_2" />
 <tile id="2152" class="roof_office_4_2" />
 <tile id="2153" class="roof_office_5_2" />
 <tile id="2154" class="roof_office_6_2" />
 <tile id="2155" class="roof_office_7_2" />
 <tile id="2156" class="roof_office_8_2" />
 <tile id="2157" class="roof_office_9_2" />
 <tile id="2158" class="roof_workshop_0_2" />
 <tile id="2159" class="roof_workshop_1_2" />
 <tile id="2160" class="roof_workshop_2_2" />
 <tile id="2161" class="roof_workshop_3_2" />
 <tile id="2162" class="roof_workshop_4_2" />
 <tile id="2163" class="roof_workshop_5_2" />
 <tile id="2164" class="roof_workshop_6_2" />
 <tile id="2165" class="roof_workshop_7_2" />
 <tile id="2166" class="roof_workshop_8_2" />
 <tile id="2167" class="roof_workshop_9_2" />
 <tile id="2168" class="roof_workshop_10_2" />
 <tile id="2169" class="roof_workshop_11_2" />
 <tile id="2176" class="roof_kettle_cafe_0_3" />
 <tile id="2177" class="roof_kettle_cafe_1_3" />
 <tile id="2178" class="roof_kettle_cafe_2_3" />
 <tile id="2179" class="roof_kettle_cafe_3_3" />
 <tile id="2180" class="roof_kettle_cafe_4_3" />
 <tile id="2181" class="roof_kettle_cafe_5_3" />
 <tile id="2182" class="roof_kettle_cafe_6_3" />
 <tile id="2183" class="roof_kettle_cafe_7_3" />
 <tile id="2184" class="roof_kettle_cafe_8_3" />
 <tile id="2185" class="roof_kettle_cafe_9_3" />
 <tile id="2186" class="roof_bank_0_3" />
 <tile id="2187" class="roof_bank_1_3" />
 <tile id="2188" class="roof_bank_2_3" />
 <tile id="2189" class="roof_bank_3_3" />
 <tile id="2190" class="roof_bank_4_3" />
 <tile id="2191" class="roof_bank_5_3" />
 <tile id="2192" class="roof_bank_6_3" />
 <tile id="2193" class="roof_bank_7_3" />
 <tile id="2194" class="roof_cinema_0_3" />
 <tile id="2195" class="roof_cinema_1_3" />
 <tile id="2196" class="roof_cinema_2_3" />
 <tile id="2197" class="roof_cinema_3_3" />
 <tile id="2198" class="roof_cinema_4_3" />
 <tile id="2199" class="roof_cinema_5_3" />
 <tile id="2200" class="roof_cinema_6_3" />
 <tile id="2201" class="roof_cinema_7_3" />
 <tile id="2202" class="roof_cinema_8_3" />
 <tile id="2203" class="roof_cinema_9_3" />
 <tile id="2204" class="roof_gym_0_3" />
 <tile id="2205" class="roof_gym_1_3" />
 <tile id="2206" class="roof_gym_2_3" />
 <tile id="2207" class="roof_gym_3_3" />
 <tile id="2208" class="roof_gym_4_3" />
 <tile id="2209" class="roof_gym_5_3" />
 <tile id="2210" class="roof_gym_6_3" />
 <tile id="2211" class="roof_gym_7_3" />
 <tile id="2212" class="roof_office_0_3" />
 <tile id="2213" class="roof_office_1_3" />
 <tile id="2214" class="roof_office_2_3" />
 <tile id="2215" class="roof_office_3_3" />
 <tile id="2216" class="roof_office_4_3" />
 <tile id="2217" class="roof_office_5_3" />
 <tile id="2218" class="roof_office_6_3" />
 <tile id="2219" class="roof_office_7_3" />
 <tile id="2220" class="roof_office_8_3" />
 <tile id="2221" class="roof_office_9_3" />
 <tile id="2222" class="roof_workshop_0_3" />
 <tile id="2223" class="roof_workshop_1_3" />
 <tile id="2224" class="roof_workshop_2_3" />
 <tile id="2225" class="roof_workshop_3_3" />
 <tile id="2226" class="roof_workshop_4_3" />
 <tile id="2227" class="roof_workshop_5_3" />
 <tile id="2228" class="roof_workshop_6_3" />
 <tile id="2229" class="roof_workshop_7_3" />
 <tile id="2230" class="roof_workshop_8_3" />
 <tile id="2231" class="roof_workshop_9_3" />
 <tile id="2232" class="roof_workshop_10_3" />
 <tile id="2233" class="roof_workshop_11_3" />
 <tile id="2240" class="roof_kettle_cafe_0_4" />
 <tile id="2241" class="roof_kettle_cafe_1_4" />
 <tile id="2242" class="roof_kettle_cafe_2_4" />
 <tile id="2243" class="roof_kettle_cafe_3_4" />
 <tile id="2244" class="roof_kettle_cafe_4_4" />
 <tile id="2245" class="roof_kettle_cafe_5_4" />
 <tile id="2246" class="roof_kettle_cafe_6_4" />
 <tile id="2247" class="roof_kettle_cafe_7_4" />
 <tile id="2248" class="roof_kettle_cafe_8_4" />
 <tile id="2249" class="roof_kettle_cafe_9_4" />
 <tile id="2250" class="roof_bank_0_4" />
 <tile id="2251" class="roof_bank_1_4" />
 <tile id="2252" class="roof_bank_2_4" />
 <tile id="2253" class="roof_bank_3_4" />
 <tile id="2254" class="roof_bank_4_4" />
 <tile id="2255" class="roof_bank_5_4" />
 <tile id="2256" class="roof_bank_6_4" />
 <tile id="2257" class="roof_bank_7_4" />
 <tile id="2258" class="roof_cinema_0_4" />
 <tile id="2259" class="roof_cinema_1_4" />
 <tile id="2260" class="roof_cinema_2_4" />
 <tile id="2261" class="roof_cinema_3_4" />
 <tile id="2262" class="roof_cinema_4_4" />
 <tile id="2263" class="roof_cinema_5_4" />
 <tile id="2264" class="roof_cinema_6_4" />
 <tile id="2265" class="roof_cinema_7_4" />
 <tile id="2266" class="roof_cinema_8_4" />
 <tile id="2267" class="roof_cinema_9_4" />
 <tile id="2268" class="roof_gym_0_4" />
 <tile id="2269" class="roof_gym_1_4" />
 <tile id="2270" class="roof_gym_2_4" />
 <tile id="2271" class="roof_gym_3_4" />
 <tile id="2272" class="roof_gym_4_4" />
 <tile id="2273" class="roof_gym_5_4" />
 <tile id="2274" class="roof_gym_6_4" />
 <tile id="2275" class="roof_gym_7_4" />
 <tile id="2276" class="roof_office_0_4" />
 <tile id="2277" class="roof_office_1_4" />
 <tile id="2278" class="roof_office_2_4" />
 <tile id="2279" class="roof_office_3_4" />
 <tile id="2280" class="roof_office_4_4" />
 <tile id="2281" class="roof_office_5_4" />
 <tile id="2282" class="roof_office_6_4" />
 <tile id="2283" class="roof_office_7_4" />
 <tile id="2284" class="roof_office_8_4" />
 <tile id="2285" class="roof_office_9_4" />
 <tile id="2286" class="roof_workshop_0_4" />
 <tile id="2287" class="roof_workshop_1_4" />
 <tile id="2288" class="roof_workshop_2_4" />
 <tile id="2289" class="roof_workshop_3_4" />
 <tile id="2290" class="roof_workshop_4_4" />
 <tile id="2291" class="roof_workshop_5_4" />
 <tile id="2292" class="roof_workshop_6_4" />
 <tile id="2293" class="roof_workshop_7_4" />
 <tile id="2294" class="roof_workshop_8_4" />
 <tile id="2295" class="roof_workshop_9_4" />
 <tile id="2296" class="roof_workshop_10_4" />
 <tile id="2297" class="roof_workshop_11_4" />
 <tile id="2304" class="roof_kettle_cafe_0_5" />
 <tile id="2305" class="roof_kettle_cafe_1_5" />
 <tile id="2306" class="roof_kettle_cafe_2_5" />
 <tile id="2307" class="roof_kettle_cafe_3_5" />
 <tile id="2308" class="roof_kettle_cafe_4_5" />
 <tile id="2309" class="roof_kettle_cafe_5_5" />
 <tile id="2310" class="roof_kettle_cafe_6_5" />
 <tile id="2311" class="roof_kettle_cafe_7_5" />
 <tile id="2312" class="roof_kettle_cafe_8_5" />
 <tile id="2313" class="roof_kettle_cafe_9_5" />
 <tile id="2314" class="roof_bank_0_5" />
 <tile id="2315" class="roof_bank_1_5" />
 <tile id="2316" class="roof_bank_2_5" />
 <tile id="2317" class="roof_bank_3_5" />
 <tile id="2318" class="roof_bank_4_5" />
 <tile id="2319" class="roof_bank_5_5" />
 <tile id="2320" class="roof_bank_6_5" />
 <tile id="2321" class="roof_bank_7_5" />
 <tile id="2322" class="roof_cinema_0_5" />
 <tile id="2323" class="roof_cinema_1_5" />
 <tile id="2324" class="roof_cinema_2_5" />
 <tile id="2325" class="roof_cinema_3_5" />
 <tile id="2326" class="roof_cinema_4_5" />
 <tile id="2327" class="roof_cinema_5_5" />
 <tile id="2328" class="roof_cinema_6_5" />
 <tile id="2329" class="roof_cinema_7_5" />
 <tile id="2330" class="roof_cinema_8_5" />
 <tile id="2331" class="roof_cinema_9_5" />
 <tile id="2332" class="roof_gym_0_5" />
 <tile id="2333" class="roof_gym_1_5" />
 <tile id="2334" class="roof_gym_2_5" />
 <tile id="2335" class="roof_gym_3_5" />
 <tile id="2336" class="roof_gym_4_5" />
 <tile id="2337" class="roof_gym_5_5" />
 <tile id="2338" class="roof_gym_6_5" />
 <tile id="2339" class="roof_gym_7_5" />
 <tile id="2340" class="roof_office_0_5" />
 <tile id="2341" class="roof_office_1_5" />
 <tile id="2342" class="roof_office_2_5" />
 <tile id="2343" class="roof_office_3_5" />
 <tile id="2344" class="roof_office_4_5" />
 <tile id="2345" class="roof_office_5_5" />
 <tile id="2346" class="roof_office_6_5" />
 <tile id="2347" class="roof_office_7_5" />
 <tile id="2348" class="roof_office_8_5" />
 <tile id="2349" class="roof_office_9_5" />
 <tile id="2350" class="roof_workshop_0_5" />
 <tile id="2351" class="roof_workshop_1_5" />
 <tile id="2352" class="roof_workshop_2_5" />
 <tile id="2353" class="roof_workshop_3_5" />
 <tile id="2354" class="roof_workshop_4_5" />
 <tile id="2355" class="roof_workshop_5_5" />
 <tile id="2356" class="roof_workshop_6_5" />
 <tile id="2357" class="roof_workshop_7_5" />
 <tile id="2358" class="roof_workshop_8_5" />
 <tile id="2359" class="roof_workshop_9_5" />
 <tile id="2360" class="roof_workshop_10_5" />
 <tile id="2361" class="roof_workshop_11_5" />
 <tile id="2368" class="roof_kettle_cafe_0_6" />
 <tile id="2369" class="roof_kettle_cafe_1_6" />
 <tile id="2370" class="roof_kettle_cafe_2_6" />
 <tile id="2371" class="roof_kettle_cafe_3_6" />
 <tile id="2372" class="roof_kettle_cafe_4_6" />
 <tile id="2373" class="roof_kettle_cafe_5_6" />
 <tile id="2374" class="roof_kettle_cafe_6_6" />
 <tile id="2375" class="roof_kettle_cafe_7_6" />
 <tile id="2376" class="roof_kettle_cafe_8_6" />
 <tile id="2377" class="roof_kettle_cafe_9_6" />
 <tile id="2378" class="roof_bank_0_6" />
 <tile id="2379" class="roof_bank_1_6" />
 <tile id="2380" class="roof_bank_2_6" />
 <tile id="2381" class="roof_bank_3_6" />
 <tile id="2382" class="roof_bank_4_6" />
 <tile id="2383" class="roof_bank_5_6" />
 <tile id="2384" class="roof_bank_6_6" />
 <tile id="2385" class="roof_bank_7_6" />
 <tile id="2386" class="roof_cinema_0_6" />
 <tile id="2387" class="roof_cinema_1_6" />
 <tile id="2388" class="roof_cinema_2_6" />
 <tile id="2389" class="roof_cinema_3_6" />
 <tile id="2390" class="roof_cinema_4_6" />
 <tile id="2391" class="roof_cinema_5_6" />
 <tile id="2392" class="roof_cinema_6_6" />
 <tile id="2393" class="roof_cinema_7_6" />
 <tile id="2394" class="roof_cinema_8_6" />
 <tile id="2395" class="roof_cinema_9_6" />
 <tile id="2396" class="roof_gym_0_6" />
 <tile id="2397" class="roof_gym_1_6" />
 <tile id="2398" class="roof_gym_2_6" />
 <tile id="2399" class="roof_gym_3_6" />
 <tile id="2400" class="roof_gym_4_6" />
 <tile id="2401" class="roof_gym_5_6" />
 <tile id="2402" class="roof_gym_6_6" />
 <tile id="2403" class="roof_gym_7_6" />
 <tile id="2404" class="roof_office_0_6" />
 <tile id="2405" class="roof_office_1_6" />
 <tile id="2406" class="roof_office_2_6" />
 <tile id="2407" class="roof_office_3_6" />
 <tile id="2408" class="roof_office_4_6" />
 <tile id="2409" class="roof_office_5_6" />
 <tile id="2410" class="roof_office_6_6" />
 <tile id="2411" class="roof_office_7_6" />
 <tile id="2412" class="roof_office_8_6" />
 <tile id="2413" class="roof_office_9_6" />
 <tile id="2414" class="roof_workshop_0_6" />
 <tile id="2415" class="roof_workshop_1_6" />
 <tile id="2416" class="roof_workshop_2_6" />
 <tile id="2417" class="roof_workshop_3_6" />
 <tile id="2418" class="roof_workshop_4_6" />
 <tile id="2419" class="roof_workshop_5_6" />
 <tile id="2420" class="roof_workshop_6_6" />
 <tile id="2421" class="roof_workshop_7_6" />
 <tile id="2422" class="roof_workshop_8_6" />
 <tile id="2423" class="roof_workshop_9_6" />
 <tile id="2424" class="roof_workshop_10_6" />
 <tile id="2425" class="roof_workshop_11_6" />
 <tile id="2432" class="roof_kettle_cafe_0_7" />
 <tile id="2433" class="roof_kettle_cafe_1_7" />
 <tile id="2434" class="roof_kettle_cafe_2_7" />
 <tile id="2435" class="roof_kettle_cafe_3_7" />
 <tile id="2436" class="roof_kettle_cafe_4_7" />
 <tile id="2437" class="roof_kettle_cafe_5_7" />
 <tile id="2438" class="roof_kettle_cafe_6_7" />
 <tile id="2439" class="roof_kettle_cafe_7_7" />
 <tile id="2440" class="roof_kettle_cafe_8_7" />
 <tile id="2441" class="roof_kettle_cafe_9_7" />
 <tile id="2442" class="roof_bank_0_7" />
 <tile id="2443" class="roof_bank_1_7" />
 <tile id="2444" class="roof_bank_2_7" />
 <tile id="2445" class="roof_bank_3_7" />
 <tile id="2446" class="roof_bank_4_7" />
 <tile id="2447" class="roof_bank_5_7" />
 <tile id="2448" class="roof_bank_6_7" />
 <tile id="2449" class="roof_bank_7_7" />
 <tile id="2450" class="roof_cinema_0_7" />
 <tile id="2451" class="roof_cinema_1_7" />
 <tile id="2452" class="roof_cinema_2_7" />
 <tile id="2453" class="roof_cinema_3_7" />
 <tile id="2454" class="roof_cinema_4_7" />
 <tile id="2455" class="roof_cinema_5_7" />
 <tile id="2456" class="roof_cinema_6_7" />
 <tile id="2457" class="roof_cinema_7_7" />
 <tile id="2458" class="roof_cinema_8_7" />
 <tile id="2459" class="roof_cinema_9_7" />
 <tile id="2460" class="roof_gym_0_7" />
 <tile id="2461" class="roof_gym_1_7" />
 <tile id="2462" class="roof_gym_2_7" />
 <tile id="2463" class="roof_gym_3_7" />
 <tile id="2464" class="roof_gym_4_7" />
 <tile id="2465" class="roof_gym_5_7" />
 <tile id="2466" class="roof_gym_6_7" />
 <tile id="2467" class="roof_gym_7_7" />
 <tile id="2468" class="roof_office_0_7" />
 <tile id="2469" class="roof_office_1_7" />
 <tile id="2470" class="roof_office_2_7" />
 <tile id="2471" class="roof_office_3_7" />
 <tile id="2472" class="roof_office_4_7" />
 <tile id="2473" class="roof_office_5_7" />
 <tile id="2474" class="roof_office_6_7" />
 <tile id="2475" class="roof_office_7_7" />
 <tile id="2476" class="roof_office_8_7" />
 <tile id="2477" class="roof_office_9_7" />
 <tile id="2478" class="roof_workshop_0_7" />
 <tile id="2479" class="roof_workshop_1_7" />
 <tile id="2480" class="roof_workshop_2_7" />
 <tile id="2481" class="roof_workshop_3_7" />
 <tile id="2482" class="roof_workshop_4_7" />
 <tile id="2483" class="roof_workshop_5_7" />
 <tile id="2484" class="roof_workshop_6_7" />
 <tile id="2485" class="roof_workshop_7_7" />
 <tile id="2486" class="roof_workshop_8_7" />
 <tile id="2487" class="roof_workshop_9_7" />
 <tile id="2488" class="roof_workshop_10_7" />
 <tile id="2489" class="roof_workshop_11_7" />
 <tile id="2496" class="roof_school_0_0" />
 <tile id="2497" class="roof_school_1_0" />
 <tile id="2498" class="roof_school_2_0" />
 <tile id="2499" class="roof_school_3_0" />
 <tile id="2500" class="roof_school_4_0" />
 <tile id="2501" class="roof_school_5_0" />
 <tile id="2502" class="roof_school_6_0" />
 <tile id="2503" class="roof_school_7_0" />
 <tile id="2504" class="roof_school_8_0" />
 <tile id="2505" class="roof_school_9_0" />
 <tile id="2506" class="roof_school_10_0" />
 <tile id="2507" class="roof_school_11_0" />
 <tile id="2508" class="roof_school_12_0" />
 <tile id="2509" class="roof_school_13_0" />
 <tile id="2510" class="roof_school_14_0" />
 <tile id="2511" class="roof_school_15_0" />
 <tile id="2512" class="roof_library_0_0" />
 <tile id="2513" class="roof_library_1_0" />
 <tile id="2514" class="roof_library_2_0" />
 <tile id="2515" class="roof_library_3_0" />
 <tile id="2516" class="roof_library_4_0" />
 <tile id="2517" class="roof_library_5_0" />
 <tile id="2518" class="roof_library_6_0" />
 <tile id="2519" class="roof_library_7_0" />
 <tile id="2520" class="roof_library_8_0" />
 <tile id="2521" class="roof_library_9_0" />
 <tile id="2560" class="roof_school_0_1" />
 <tile id="2561" class="roof_school_1_1" />
 <tile id="2562" class="roof_school_2_1" />
 <tile id="2563" class="roof_school_3_1" />
 <tile id="2564" class="roof_school_4_1" />
 <tile id="2565" class="roof_school_5_1" />
 <tile id="2566" class="roof_school_6_1" />
 <tile id="2567" class="roof_school_7_1" />
 <tile id="2568" class="roof_school_8_1" />
 <tile id="2569" class="roof_school_9_1" />
 <tile id="2570" class="roof_school_10_1" />
 <tile id="2571" class="roof_school_11_1" />
 <tile id="2572" class="roof_school_12_1" />
 <tile id="2573" class="roof_school_13_1" />
 <tile id="2574" class="roof_school_14_1" />
 <tile id="2575" class="roof_school_15_1" />
 <tile id="2576" class="roof_library_0_1" />
 <tile id="2577" class="roof_library_1_1" />
 <tile id="2578" class="roof_library_2_1" />
 <tile id="2579" class="roof_library_3_1" />
 <tile id="2580" class="roof_library_4_1" />
 <tile id="2581" class="roof_library_5_1" />
 <tile id="2582" class="roof_library_6_1" />
 <tile id="2583" class="roof_library_7_1" />
 <tile id="2584" class="roof_library_8_1" />
 <tile id="2585" class="roof_library_9_1" />
 <tile id="2624" class="roof_school_0_2" />
 <tile id="2625" class="roof_school_1_2" />
 <tile id="2626" class="roof_school_2_2" />
 <tile id="2627" class="roof_school_3_2" />
 <tile id="2628" class="roof_school_4_2" />
 <tile id="2629" class="roof_school_5_2" />
 <tile id="2630" class="roof_school_6_2" />
 <tile id="2631" class="roof_school_7_2" />
 <tile id="2632" class="roof_school_8_2" />
 <tile id="2633" class="roof_school_9_2" />
 <tile id="2634" class="roof_school_10_2" />
 <tile id="2635" class="roof_school_11_2" />
 <tile id="2636" class="roof_school_12_2" />
 <tile id="2637" class="roof_school_13_2" />
 <tile id="2638" class="roof_school_14_2" />
 <tile id="2639" class="roof_school_15_2" />
 <tile id="2640" class="roof_library_0_2" />
 <tile id="2641" class="roof_library_1_2" />
 <tile id="2642" class="roof_library_2_2" />
 <tile id="2643" class="roof_library_3_2" />
 <tile id="2644" class="roof_library_4_2" />
 <tile id="2645" class="roof_library_5_2" />
 <tile id="2646" class="roof_library_6_2" />
 <tile id="2647" class="roof_library_7_2" />
 <tile id="2648" class="roof_library_8_2" />
 <tile id="2649" class="roof_library_9_2" />
 <tile id="2688" class="roof_school_0_3" />
 <tile id="2689" class="roof_school_1_3" />
 <tile id="2690" class="roof_school_2_3" />
 <tile id="2691" class="roof_school_3_3" />
 <tile id="2692" class="roof_school_4_3" />
 <tile id="2693" class="roof_school_5_3" />
 <tile id="2694" class="roof_school_6_3" />
 <tile id="2695" class="roof_school_7_3" />
 <tile id="2696" class="roof_school_8_3" />
 <tile id="2697" class="roof_school_9_3" />
 <tile id="2698" class="roof_school_10_3" />
 <tile id="2699" class="roof_school_11_3" />
 <tile id="2700" class="roof_school_12_3" />
 <tile id="2701" class="roof_school_13_3" />
 <tile id="2702" class="roof_school_14_3" />
 <tile id="2703" class="roof_school_15_3" />
 <tile id="2704" class="roof_library_0_3" />
 <tile id="2705" class="roof_library_1_3" />
 <tile id="2706" class="roof_library_2_3" />
 <tile id="2707" class="roof_library_3_3" />
 <tile id="2708" class="roof_library_4_3" />
 <tile id="2709" class="roof_library_5_3" />
 <tile id="2710" class="roof_library_6_3" />
 <tile id="2711" class="roof_library_7_3" />
 <tile id="2712" class="roof_library_8_3" />
 <tile id="2713" class="roof_library_9_3" />
 <tile id="2752" class="roof_school_0_4" />
 <tile id="2753" class="roof_school_1_4" />
 <tile id="2754" class="roof_school_2_4" />
 <tile id="2755" class="roof_school_3_4" />
 <tile id="2756" class="roof_school_4_4" />
 <tile id="2757" class="roof_school_5_4" />
 <tile id="2758" class="roof_school_6_4" />
 <tile id="2759" class="roof_school_7_4" />
 <tile id="2760" class="roof_school_8_4" />
 <tile id="2761" class="roof_school_9_4" />
 <tile id="2762" class="roof_school_10_4" />
 <tile id="2763" class="roof_school_11_4" />
 <tile id="2764" class="roof_school_12_4" />
 <tile id="2765" class="roof_school_13_4" />
 <tile id="2766" class="roof_school_14_4" />
 <tile id="2767" class="roof_school_15_4" />
 <tile id="2768" class="roof_library_0_4" />
 <tile id="2769" class="roof_library_1_4" />
 <tile id="2770" class="roof_library_2_4" />
 <tile id="2771" class="roof_library_3_4" />
 <tile id="2772" class="roof_library_4_4" />
 <tile id="2773" class="roof_library_5_4" />
 <tile id="2774" class="roof_library_6_4" />
 <tile id="2775" class="roof_library_7_4" />
 <tile id="2776" class="roof_library_8_4" />
 <tile id="2777" class="roof_library_9_4" />
 <tile id="2816" class="roof_school_0_5" />
 <tile id="2817" class="roof_school_1_5" />
 <tile id="2818" class="roof_school_2_5" />
 <tile id="2819" class="roof_school_3_5" />
 <tile id="2820" class="roof_school_4_5" />
 <tile id="2821" class="roof_school_5_5" />
 <tile id="2822" class="roof_school_6_5" />
 <tile id="2823" class="roof_school_7_5" />
 <tile id="2824" class="roof_school_8_5" />
 <tile id="2825" class="roof_school_9_5" />
 <tile id="2826" class="roof_school_10_5" />
 <tile id="2827" class="roof_school_11_5" />
 <tile id="2828" class="roof_school_12_5" />
 <tile id="2829" class="roof_school_13_5" />
 <tile id="2830" class="roof_school_14_5" />
 <tile id="2831" class="roof_school_15_5" />
 <tile id="2832" class="roof_library_0_5" />
 <tile id="2833" class="roof_library_1_5" />
 <tile id="2834" class="roof_library_2_5" />
 <tile id="2835" class="roof_library_3_5" />
 <tile id="2836" class="roof_library_4_5" />
 <tile id="2837" class="roof_library_5_5" />
 <tile id="2838" class="roof_library_6_5" />
 <tile id="2839" class="roof_library_7_5" />
 <tile id="2840" class="roof_library_8_5" />
 <tile id="2841" class="roof_library_9_5" />
 <tile id="2880" class="roof_school_0_6" />
 <tile id="2881" class="roof_school_1_6" />
 <tile id="2882" class="roof_school_2_6" />
 <tile id="2883" class="roof_school_3_6" />
 <tile id="2884" class="roof_school_4_6" />
 <tile id="2885" class="roof_school_5_6" />
 <tile id="2886" class="roof_school_6_6" />
 <tile id="2887" class="roof_school_7_6" />
 <tile id="2888" class="roof_school_8_6" />
 <tile id="2889" class="roof_school_9_6" />
 <tile id="2890" class="roof_school_10_6" />
 <tile id="2891" class="roof_school_11_6" />
 <tile id="2892" class="roof_school_12_6" />
 <tile id="2893" class="roof_school_13_6" />
 <tile id="2894" class="roof_school_14_6" />
 <tile id="2895" class="roof_school_15_6" />
 <tile id="2896" class="roof_library_0_6" />
 <tile id="2897" class="roof_library_1_6" />
 <tile id="2898" class="roof_library_2_6" />
 <tile id="2899" class="roof_library_3_6" />
 <tile id="2900" class="roof_library_4_6" />
 <tile id="2901" class="roof_library_5_6" />
 <tile id="2902" class="roof_library_6_6" />
 <tile id="2903" class="roof_library_7_6" />
 <tile id="2904" class="roof_library_8_6" />
 <tile id="2905" class="roof_library_9_6" />
 <tile id="2944" class="roof_school_0_7" />
 <tile id="2945" class="roof_school_1_7" />
 <tile id="2946" class="roof_school_2_7" />
 <tile id="2947" class="roof_school_3_7" />
 <tile id="2948" class="roof_school_4_7" />
 <tile id="2949" class="roof_school_5_7" />
 <tile id="2950" class="roof_school_6_7" />
 <tile id="2951" class="roof_school_7_7" />
 <tile id="2952" class="roof_school_8_7" />
 <tile id="2953" class="roof_school_9_7" />
 <tile id="2954" class="roof_school_10_7" />
 <tile id="2955" class="roof_school_11_7" />
 <tile id="2956" class="roof_school_12_7" />
 <tile id="2957" class="roof_school_13_7" />
 <tile id="2958" class="roof_school_14_7" />
 <tile id="2959" class="roof_school_15_7" />
 <tile id="2960" class="roof_library_0_7" />
 <tile id="2961" class="roof_library_1_7" />
 <tile id="2962" class="roof_library_2_7" />
 <tile id="2963" class="roof_library_3_7" />
 <tile id="2964" class="roof_library_4_7" />
 <tile id="2965" class="roof_library_5_7" />
 <tile id="2966" class="roof_library_6_7" />
 <tile id="2967" class="roof_library_7_7" />
 <tile id="2968" class="roof_library_8_7" />
 <tile id="2969" class="roof_library_9_7" />
 <tile id="3008" class="roof_school_0_8" />
 <tile id="3009" class="roof_school_1_8" />
 <tile id="3010" class="roof_school_2_8" />
 <tile id="3011" class="roof_school_3_8" />
 <tile id="3012" class="roof_school_4_8" />
 <tile id="3013" class="roof_school_5_8" />
 <tile id="3014" class="roof_school_6_8" />
 <tile id="3015" class="roof_school_7_8" />
 <tile id="3016" class="roof_school_8_8" />
 <tile id="3017" class="roof_school_9_8" />
 <tile id="3018" class="roof_school_10_8" />
 <tile id="3019" class="roof_school_11_8" />
 <tile id="3020" class="roof_school_12_8" />
 <tile id="3021" class="roof_school_13_8" />
 <tile id="3022" class="roof_school_14_8" />
 <tile id="3023" class="roof_school_15_8" />
 <tile id="3024" class="roof_library_0_8" />
 <tile id="3025" class="roof_library_1_8" />
 <tile id="3026" class="roof_library_2_8" />
 <tile id="3027" class="roof_library_3_8" />
 <tile id="3028" class="roof_library_4_8" />
 <tile id="3029" class="roof_library_5_8" />
 <tile id="3030" class="roof_library_6_8" />
 <tile id="3031" class="roof_library_7_8" />
 <tile id="3032" class="roof_library_8_8" />
 <tile id="3033" class="roof_library_9_8" />
</tileset>
