<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="citysim" tilewidth="16" tileheight="16" tilecount="2688" columns="64">
 <image source="tiles.png" width="1024" height="672" />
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
 <tile id="124" class="wall_kettle_cafe_9_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="125" class="rug_kettle_cafe_0_0" />
 <tile id="126" class="rug_kettle_cafe_1_0" />
 <tile id="127" class="rug_kettle_cafe_2_0" />
 <tile id="128" class="rug_kettle_cafe_0_1" />
 <tile id="129" class="rug_kettle_cafe_1_1" />
 <tile id="130" class="rug_kettle_cafe_2_1" />
 <tile id="131" class="rug_kettle_cafe_0_2" />
 <tile id="132" class="rug_kettle_cafe_1_2" />
 <tile id="133" class="rug_kettle_cafe_2_2" />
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
 <tile id="162" class="wall_grocery_9_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="163" class="floor_mint" />
 <tile id="164" class="door_tea_room_3_6" />
 <tile id="165" class="door_tea_room_4_6" />
 <tile id="166" class="wall_tea_room_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="167" class="wall_tea_room_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="168" class="wall_tea_room_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="169" class="wall_tea_room_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="170" class="wall_tea_room_7_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="171" class="wall_tea_room_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="172" class="wall_tea_room_1_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="173" class="wall_tea_room_7_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="174" class="door_cinema_4_7" />
 <tile id="175" class="door_cinema_5_7" />
 <tile id="176" class="wall_cinema_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="177" class="wall_cinema_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="178" class="wall_cinema_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="179" class="wall_cinema_9_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="180" class="wall_cinema_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="181" class="wall_cinema_9_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="182" class="wall_cinema_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="183" class="wall_cinema_9_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="184" class="wall_cinema_0_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="185" class="wall_cinema_1_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="186" class="wall_cinema_2_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="187" class="wall_cinema_3_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="188" class="wall_cinema_6_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="189" class="wall_cinema_9_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="190" class="glow_cinema_1_7" />
 <tile id="191" class="glow_cinema_2_7" />
 <tile id="192" class="glow_cinema_3_7" />
 <tile id="193" class="glow_cinema_6_7" />
 <tile id="194" class="floor_red" />
 <tile id="195" class="door_gym_3_7" />
 <tile id="196" class="door_gym_4_7" />
 <tile id="197" class="wall_gym_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="198" class="wall_gym_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="199" class="wall_gym_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="200" class="wall_gym_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="201" class="wall_gym_7_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="202" class="wall_gym_1_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="203" class="door_office_4_7" />
 <tile id="204" class="door_office_5_7" />
 <tile id="205" class="wall_office_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="206" class="wall_office_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="207" class="wall_office_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="208" class="wall_office_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="209" class="wall_office_9_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="210" class="wall_office_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="211" class="wall_office_9_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="212" class="wall_office_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="213" class="wall_office_9_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="214" class="wall_office_1_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="215" class="floor_blue" />
 <tile id="216" class="door_school_7_8" />
 <tile id="217" class="door_school_8_8" />
 <tile id="218" class="wall_school_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="219" class="wall_school_5_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="220" class="wall_school_6_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="221" class="wall_school_7_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="222" class="wall_school_8_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="223" class="wall_school_10_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="224" class="wall_school_1_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="225" class="wall_school_2_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="226" class="wall_school_3_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="227" class="door_library_4_8" />
 <tile id="228" class="door_library_5_8" />
 <tile id="229" class="wall_library_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="230" class="wall_library_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="231" class="wall_library_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="232" class="wall_library_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="233" class="wall_library_9_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="234" class="wall_library_0_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="235" class="wall_library_1_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="236" class="wall_library_2_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="237" class="wall_library_3_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="238" class="wall_library_9_8">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="239" class="rug_library_0_0" />
 <tile id="240" class="rug_library_1_0" />
 <tile id="241" class="rug_library_0_1" />
 <tile id="242" class="rug_library_1_1" />
 <tile id="243" class="rug_library_0_4" />
 <tile id="244" class="rug_library_1_4" />
 <tile id="245" class="door_town_hall_5_6" />
 <tile id="246" class="door_town_hall_6_6" />
 <tile id="247" class="wall_town_hall_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="248" class="wall_town_hall_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="249" class="wall_town_hall_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="250" class="wall_town_hall_8_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="251" class="door_clinic_5_6" />
 <tile id="252" class="door_clinic_6_6" />
 <tile id="253" class="wall_clinic_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="254" class="wall_clinic_1_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="255" class="wall_clinic_2_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="256" class="wall_clinic_3_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="257" class="wall_clinic_8_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="258" class="wall_clinic_11_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="259" class="door_workshop_5_7" />
 <tile id="260" class="door_workshop_6_7" />
 <tile id="261" class="wall_workshop_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="262" class="wall_workshop_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="263" class="wall_workshop_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="264" class="wall_workshop_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="265" class="wall_workshop_11_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="266" class="wall_workshop_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="267" class="wall_workshop_11_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="268" class="wall_workshop_0_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="269" class="wall_workshop_11_6">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="270" class="wall_workshop_1_7">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="271" class="floor_stone" />
 <tile id="272" class="door_cottage_3_5" />
 <tile id="273" class="wall_cottage_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="274" class="glow_cottage_3_5" />
 <tile id="275" class="door_blue_house_2_5" />
 <tile id="276" class="wall_blue_house_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="277" class="wall_blue_house_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="278" class="rug_blue_house_0_0" />
 <tile id="279" class="rug_blue_house_1_0" />
 <tile id="280" class="rug_blue_house_0_1" />
 <tile id="281" class="rug_blue_house_1_1" />
 <tile id="282" class="door_farmhouse_3_5" />
 <tile id="283" class="wall_farmhouse_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="284" class="wall_farmhouse_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="285" class="wall_farmhouse_2_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="286" class="rug_farmhouse_0_0" />
 <tile id="287" class="rug_farmhouse_1_0" />
 <tile id="288" class="rug_farmhouse_2_0" />
 <tile id="289" class="rug_farmhouse_0_1" />
 <tile id="290" class="rug_farmhouse_1_1" />
 <tile id="291" class="rug_farmhouse_2_1" />
 <tile id="292" class="door_red_house_3_5" />
 <tile id="293" class="wall_red_house_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="294" class="wall_red_house_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="295" class="wall_red_house_2_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="296" class="wall_red_house_5_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="297" class="door_plum_house_2_5" />
 <tile id="298" class="wall_plum_house_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="299" class="wall_plum_house_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="300" class="wall_plum_house_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="301" class="wall_plum_house_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="302" class="wall_plum_house_5_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="303" class="door_hut_2_5" />
 <tile id="304" class="wall_hut_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="305" class="wall_hut_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="306" class="wall_hut_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="307" class="wall_hut_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="308" class="wall_hut_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="309" class="wall_hut_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="310" class="wall_hut_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="311" class="wall_hut_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="312" class="wall_hut_4_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="313" class="door_villa_3_5" />
 <tile id="314" class="wall_villa_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="315" class="wall_villa_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="316" class="wall_villa_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="317" class="wall_villa_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="318" class="wall_villa_6_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="319" class="wall_villa_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="320" class="wall_villa_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="321" class="wall_villa_2_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="322" class="wall_villa_5_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="323" class="wall_villa_6_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="324" class="rug_villa_0_0" />
 <tile id="325" class="rug_villa_1_0" />
 <tile id="326" class="rug_villa_2_0" />
 <tile id="327" class="rug_villa_0_1" />
 <tile id="328" class="rug_villa_1_1" />
 <tile id="329" class="rug_villa_2_1" />
 <tile id="330" class="door_rose_terrace_2_5" />
 <tile id="331" class="wall_rose_terrace_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="332" class="wall_rose_terrace_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="333" class="wall_rose_terrace_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="334" class="wall_rose_terrace_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="335" class="wall_rose_terrace_4_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="336" class="wall_rose_terrace_0_4">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="337" class="wall_rose_terrace_4_4">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="338" class="wall_rose_terrace_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="339" class="wall_rose_terrace_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="340" class="wall_rose_terrace_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="341" class="wall_rose_terrace_4_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="342" class="shadow_rose_terrace_5_0" />
 <tile id="343" class="shadow_rose_terrace_5_1" />
 <tile id="344" class="shadow_rose_terrace_5_6" />
 <tile id="345" class="wall_gold_terrace_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="346" class="wall_gold_terrace_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="347" class="wall_gold_terrace_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="348" class="wall_gold_terrace_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="349" class="wall_gold_terrace_4_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="350" class="wall_gold_terrace_0_4">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="351" class="wall_gold_terrace_4_4">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="352" class="wall_gold_terrace_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="353" class="wall_gold_terrace_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="354" class="wall_gold_terrace_4_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="355" class="door_mint_terrace_2_5" />
 <tile id="356" class="wall_mint_terrace_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="357" class="wall_mint_terrace_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="358" class="wall_mint_terrace_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="359" class="wall_mint_terrace_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="360" class="wall_mint_terrace_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="361" class="wall_mint_terrace_4_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="362" class="door_sky_terrace_2_5" />
 <tile id="363" class="wall_sky_terrace_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="364" class="wall_sky_terrace_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="365" class="wall_sky_terrace_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="366" class="wall_sky_terrace_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="367" class="wall_sky_terrace_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="368" class="wall_sky_terrace_4_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="369" class="door_brick_terrace_2_5" />
 <tile id="370" class="wall_brick_terrace_0_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="371" class="wall_brick_terrace_1_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="372" class="wall_brick_terrace_3_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="373" class="wall_brick_terrace_4_5">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="374" class="bridge_rail_north_7_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="375" class="bridge_rail_north_7_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="376" class="bridge_rail_north_7_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="377" class="bridge_rail_north_7_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="378" class="bridge_rail_north_7_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="379" class="bridge_rail_north_7_5_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="380" class="bridge_rail_north_7_6_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="384" class="bridge_rail_south_7_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="385" class="bridge_rail_south_7_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="386" class="bridge_rail_south_7_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="387" class="bridge_rail_south_7_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="388" class="bridge_rail_south_7_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="389" class="bridge_rail_south_7_5_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="390" class="bridge_rail_south_7_6_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="391" class="bridge_rail_north_6_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="392" class="bridge_rail_north_6_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="393" class="bridge_rail_north_6_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="394" class="bridge_rail_north_6_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="395" class="bridge_rail_north_6_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="396" class="bridge_rail_north_6_5_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="397" class="bridge_rail_south_6_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="398" class="bridge_rail_south_6_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="399" class="bridge_rail_south_6_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="400" class="bridge_rail_south_6_3_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="401" class="bridge_rail_south_6_4_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="402" class="bridge_rail_south_6_5_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="403" class="bridge_deck">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="404" class="grass_long_n_w_1" />
 <tile id="405" class="grass_long_w" />
 <tile id="406" class="grass_long_w_se_1" />
 <tile id="407" class="grass_long_e_s_w" />
 <tile id="408" class="grass_long_s_w" />
 <tile id="409" class="grass_long_n_w" />
 <tile id="410" class="grass_long_e_s_w_1" />
 <tile id="411" class="grass_long_w_1" />
 <tile id="412" class="grass_long_w_se" />
 <tile id="413" class="grass_long_nw" />
 <tile id="414" class="grass_long_se_1" />
 <tile id="415" class="grass_long_e" />
 <tile id="416" class="grass_long_e_s" />
 <tile id="417" class="grass_long_n_1" />
 <tile id="418" class="grass_long_2" />
 <tile id="419" class="grass_long_se_sw" />
 <tile id="420" class="grass_long_n_se" />
 <tile id="421" class="grass_long_3" />
 <tile id="422" class="grass_long" />
 <tile id="423" class="grass_long_s_1" />
 <tile id="424" class="grass_long_n" />
 <tile id="425" class="grass_long_1" />
 <tile id="426" class="grass_long_se" />
 <tile id="427" class="grass_long_e_s_1" />
 <tile id="428" class="grass_long_n_e_s_1" />
 <tile id="429" class="grass_long_s_w_1" />
 <tile id="430" class="grass_long_n_e_w" />
 <tile id="431" class="grass_long_ne_nw_1" />
 <tile id="432" class="grass_long_n_s_w_1" />
 <tile id="433" class="grass_long_n_e" />
 <tile id="434" class="grass_long_sw" />
 <tile id="435" class="grass_long_n_se_1" />
 <tile id="436" class="grass_long_n_sw" />
 <tile id="437" class="grass_long_n_s_w" />
 <tile id="438" class="grass_long_s" />
 <tile id="439" class="grass_long_n_s" />
 <tile id="440" class="grass_long_s_nw_1" />
 <tile id="441" class="grass_long_n_s_1" />
 <tile id="442" class="grass_long_n_e_1" />
 <tile id="443" class="grass_long_ne_1" />
 <tile id="444" class="grass_long_s_ne_1" />
 <tile id="445" class="grass_long_e_1" />
 <tile id="446" class="grass_long_ne_se" />
 <tile id="447" class="grass_long_ne" />
 <tile id="448" class="grass_long_sw_1" />
 <tile id="449" class="grass_long_n_e_s_w_1" />
 <tile id="450" class="grass_long_sw_nw" />
 <tile id="451" class="grass_long_n_sw_1" />
 <tile id="452" class="grass_long_s_ne" />
 <tile id="453" class="grass_long_n_e_s" />
 <tile id="454" class="grass_long_nw_1" />
 <tile id="455" class="grass_long_n_e_s_w" />
 <tile id="456" class="grass_long_s_w_ne_1" />
 <tile id="457" class="grass_long_w_ne" />
 <tile id="458" class="grass_long_n_e_w_1" />
 <tile id="459" class="grass_long_n_se_sw" />
 <tile id="460" class="grass_long_sw_nw_1" />
 <tile id="461" class="grass_long_ne_se_1" />
 <tile id="462" class="grass_long_s_nw" />
 <tile id="463" class="grass_long_n_w_se_1" />
 <tile id="464" class="grass_long_e_s_nw_1" />
 <tile id="465" class="grass_long_ne_sw" />
 <tile id="466" class="grass_long_n_w_se" />
 <tile id="467" class="grass_long_e_sw" />
 <tile id="468" class="grass_long_e_nw" />
 <tile id="469" class="grass_long_w_ne_1" />
 <tile id="470" class="grass_long_w_ne_se_1" />
 <tile id="471" class="grass_long_e_w" />
 <tile id="472" class="grass_long_e_w_1" />
 <tile id="473" class="grass_long_e_sw_1" />
 <tile id="474" class="grass_long_e_nw_1" />
 <tile id="475" class="grass_long_se_nw_1" />
 <tile id="476" class="grass_long_se_sw_1" />
 <tile id="477" class="grass_long_n_e_sw_1" />
 <tile id="478" class="water_n_w">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="479" class="water_w">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="480" class="water_s_w_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="481" class="water_nw_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="482" class="water_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="483" class="water_s_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="484" class="water_nw">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="485" class="water_n_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="486" class="water_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="487" class="water_n_e">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="488" class="water_ne">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="489" class="water_se_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="490" class="water_e_s">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="491" class="water_n_e_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="492" class="water_e_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="493" class="water_e_s_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="494" class="water_w_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="495" class="water_s_w">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="496" class="water_n_w_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="497" class="water_sw">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="498" class="water_3">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="499" class="water_sw_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="500" class="water_e">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="501" class="water_ne_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="502" class="water_se">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="503" class="road_n_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="504" class="road_s">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="505" class="road_2">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="506" class="road_s_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="507" class="road_n">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="508" class="road_3">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="509" class="road_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="510" class="road_n_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="511" class="road_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="512" class="road_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="513" class="road_nw_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="514" class="road_sw_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="515" class="road_sw">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="516" class="road_s_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="517" class="road_n_e_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="518" class="road_e">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="519" class="road_e_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="520" class="road_ne_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="521" class="road_se">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="522" class="road_n_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="523" class="road_ne">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="524" class="paving_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="525" class="paving_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="526" class="paving_2">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="527" class="paving">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="528" class="paving_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="529" class="paving_ne_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="530" class="paving_n">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="531" class="paving_nw_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="532" class="paving_3">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="533" class="paving_n_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="534" class="paving_s_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="535" class="paving_nw">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="536" class="paving_sw">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="537" class="paving_e_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="538" class="paving_n_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="539" class="paving_n_e_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="540" class="paving_e">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="541" class="path_n_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="542" class="path_s_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="543" class="path_n">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="544" class="path_s">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="545" class="path_n_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="546" class="path_s_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="547" class="path_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="548" class="path_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="549" class="path_s_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="550" class="path_e_w_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="551" class="path_ne_nw_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="552" class="path_se_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="553" class="path_e_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="554" class="path_e">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="555" class="path_ne_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="556" class="path_nw">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="557" class="path_ne_nw">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="558" class="path_sw_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="559" class="path_se">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="560" class="path_e_w">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="561" class="path_nw_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="562" class="path_n_e">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="563" class="path_e_s_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="564" class="path_sw">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="565" class="path_ne">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="566" class="path_n_e_1">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="567" class="path_e_s">
  <properties>
   <property name="road" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="568" class="crossing_north_south" />
 <tile id="569" class="crossing_east_west" />
 <tile id="570" class="tree_bed_0_0" />
 <tile id="571" class="tree_bed_1_0" />
 <tile id="572" class="street_lamp_glow_0_0" />
 <tile id="573" class="planter_pink">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="574" class="planter_gold">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="575" class="postbox">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="576" class="noticeboard">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="577" class="picnic_blanket_0_0">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="578" class="picnic_blanket_1_0">
  <properties>
   <property name="use" value="seat" />
  </properties>
 </tile>
 <tile id="579" class="tulips_red" />
 <tile id="580" class="tulips_gold" />
 <tile id="581" class="tulips_pink" />
 <tile id="582" class="lilies" />
 <tile id="583" class="duck" />
 <tile id="584" class="reeds" />
 <tile id="585" class="crop_wheat">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="586" class="crop_cabbage">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="587" class="crop_pumpkin">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="588" class="fence_wood">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="589" class="bush">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="590" class="bush_white">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="591" class="bush_rose">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="592" class="tulips_white" />
 <tile id="593" class="fence_white">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="594" class="tulips_blue" />
 <tile id="595" class="hedge_w_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="596" class="hedge_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="597" class="hedge_w_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="598" class="hedge_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="599" class="hedge_e_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="600" class="hedge_e_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="601" class="flowers_blue_0" />
 <tile id="602" class="flowers_gold_2" />
 <tile id="603" class="flowers_gold_0" />
 <tile id="604" class="flowers_red_1" />
 <tile id="605" class="flowers_white_2" />
 <tile id="606" class="flowers_pink_0" />
 <tile id="607" class="flowers_pink_2" />
 <tile id="608" class="flowers_red_0" />
 <tile id="609" class="flowers_red_2" />
 <tile id="610" class="flowers_pink_1" />
 <tile id="611" class="rock">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="612" class="flowers_gold_1" />
 <tile id="613" class="flowers_blue_2" />
 <tile id="614" class="flowers_white_0" />
 <tile id="615" class="flowers_white_1" />
 <tile id="616" class="flowers_blue_1" />
 <tile id="617" class="stall_fruit_0_0" />
 <tile id="618" class="stall_fruit_1_0" />
 <tile id="619" class="stall_fruit_2_0" />
 <tile id="620" class="stall_flowers_0_0" />
 <tile id="621" class="stall_flowers_1_0" />
 <tile id="622" class="stall_flowers_2_0" />
 <tile id="623" class="parasol_red_0_0" />
 <tile id="624" class="parasol_teal_0_0" />
 <tile id="625" class="parasol_gold_0_0" />
 <tile id="626" class="street_lamp_0_0" />
 <tile id="627" class="boat_0_0" />
 <tile id="628" class="tree_poplar_0_0" />
 <tile id="629" class="fountain_0_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="630" class="fountain_1_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="631" class="fountain_2_0">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="632" class="tree_cherry_0_0" />
 <tile id="633" class="tree_cherry_1_0" />
 <tile id="634" class="tree_maple_0_0" />
 <tile id="635" class="tree_maple_1_0" />
 <tile id="636" class="tree_birch_0_0" />
 <tile id="637" class="tree_birch_1_0" />
 <tile id="638" class="tree_oak_0_0" />
 <tile id="639" class="tree_oak_1_0" />
 <tile id="681" class="stall_fruit_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="682" class="stall_fruit_1_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="683" class="stall_fruit_2_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="684" class="stall_flowers_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="685" class="stall_flowers_1_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="686" class="stall_flowers_2_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="687" class="parasol_red_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="688" class="parasol_teal_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="689" class="parasol_gold_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="690" class="street_lamp_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
   <property name="light" type="int" value="4" />
  </properties>
 </tile>
 <tile id="691" class="boat_0_1" />
 <tile id="692" class="tree_poplar_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="693" class="fountain_0_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="694" class="fountain_1_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="695" class="fountain_2_1">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="696" class="tree_cherry_0_1" />
 <tile id="697" class="tree_cherry_1_1" />
 <tile id="698" class="tree_maple_0_1" />
 <tile id="699" class="tree_maple_1_1" />
 <tile id="700" class="tree_birch_0_1" />
 <tile id="701" class="tree_birch_1_1" />
 <tile id="702" class="tree_oak_0_1" />
 <tile id="703" class="tree_oak_1_1" />
 <tile id="757" class="fountain_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="758" class="fountain_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="759" class="fountain_2_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="760" class="tree_cherry_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="761" class="tree_cherry_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="762" class="tree_maple_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="763" class="tree_maple_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="764" class="tree_birch_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="765" class="tree_birch_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="766" class="tree_oak_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="767" class="tree_oak_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="768" class="tree_pine_0_0" />
 <tile id="769" class="tree_pine_1_0" />
 <tile id="770" class="tree_apple_0_0" />
 <tile id="771" class="tree_apple_1_0" />
 <tile id="772" class="roof_cottage_0_0" />
 <tile id="773" class="roof_cottage_1_0" />
 <tile id="774" class="roof_cottage_2_0" />
 <tile id="775" class="roof_cottage_3_0" />
 <tile id="776" class="roof_cottage_4_0" />
 <tile id="777" class="roof_cottage_5_0" />
 <tile id="778" class="roof_blue_house_0_0" />
 <tile id="779" class="roof_blue_house_1_0" />
 <tile id="780" class="roof_blue_house_2_0" />
 <tile id="781" class="roof_blue_house_3_0" />
 <tile id="782" class="roof_blue_house_4_0" />
 <tile id="783" class="roof_blue_house_5_0" />
 <tile id="784" class="roof_farmhouse_0_0" />
 <tile id="785" class="roof_farmhouse_1_0" />
 <tile id="786" class="roof_farmhouse_2_0" />
 <tile id="787" class="roof_farmhouse_3_0" />
 <tile id="788" class="roof_farmhouse_4_0" />
 <tile id="789" class="roof_farmhouse_5_0" />
 <tile id="790" class="roof_farmhouse_6_0" />
 <tile id="791" class="roof_red_house_0_0" />
 <tile id="792" class="roof_red_house_1_0" />
 <tile id="793" class="roof_red_house_2_0" />
 <tile id="794" class="roof_red_house_3_0" />
 <tile id="795" class="roof_red_house_4_0" />
 <tile id="796" class="roof_red_house_5_0" />
 <tile id="797" class="roof_plum_house_0_0" />
 <tile id="798" class="roof_plum_house_1_0" />
 <tile id="799" class="roof_plum_house_2_0" />
 <tile id="800" class="roof_plum_house_3_0" />
 <tile id="801" class="roof_plum_house_4_0" />
 <tile id="802" class="roof_plum_house_5_0" />
 <tile id="803" class="roof_hut_0_0" />
 <tile id="804" class="roof_hut_1_0" />
 <tile id="805" class="roof_hut_2_0" />
 <tile id="806" class="roof_hut_3_0" />
 <tile id="807" class="roof_hut_4_0" />
 <tile id="808" class="roof_villa_0_0" />
 <tile id="809" class="roof_villa_1_0" />
 <tile id="810" class="roof_villa_2_0" />
 <tile id="811" class="roof_villa_3_0" />
 <tile id="812" class="roof_villa_4_0" />
 <tile id="813" class="roof_villa_5_0" />
 <tile id="814" class="roof_villa_6_0" />
 <tile id="815" class="roof_rose_terrace_0_0" />
 <tile id="816" class="roof_rose_terrace_1_0" />
 <tile id="817" class="roof_rose_terrace_2_0" />
 <tile id="818" class="roof_rose_terrace_3_0" />
 <tile id="819" class="roof_rose_terrace_4_0" />
 <tile id="820" class="roof_gold_terrace_0_0" />
 <tile id="821" class="roof_gold_terrace_1_0" />
 <tile id="822" class="roof_gold_terrace_2_0" />
 <tile id="823" class="roof_gold_terrace_3_0" />
 <tile id="824" class="roof_gold_terrace_4_0" />
 <tile id="825" class="roof_mint_terrace_0_0" />
 <tile id="826" class="roof_mint_terrace_1_0" />
 <tile id="827" class="roof_mint_terrace_2_0" />
 <tile id="828" class="roof_mint_terrace_3_0" />
 <tile id="829" class="roof_mint_terrace_4_0" />
 <tile id="832" class="tree_pine_0_1" />
 <tile id="833" class="tree_pine_1_1" />
 <tile id="834" class="tree_apple_0_1" />
 <tile id="835" class="tree_apple_1_1" />
 <tile id="836" class="roof_cottage_0_1" />
 <tile id="837" class="roof_cottage_1_1" />
 <tile id="838" class="roof_cottage_2_1" />
 <tile id="839" class="roof_cottage_3_1" />
 <tile id="840" class="roof_cottage_4_1" />
 <tile id="841" class="roof_cottage_5_1" />
 <tile id="842" class="roof_blue_house_0_1" />
 <tile id="843" class="roof_blue_house_1_1" />
 <tile id="844" class="roof_blue_house_2_1" />
 <tile id="845" class="roof_blue_house_3_1" />
 <tile id="846" class="roof_blue_house_4_1" />
 <tile id="847" class="roof_blue_house_5_1" />
 <tile id="848" class="roof_farmhouse_0_1" />
 <tile id="849" class="roof_farmhouse_1_1" />
 <tile id="850" class="roof_farmhouse_2_1" />
 <tile id="851" class="roof_farmhouse_3_1" />
 <tile id="852" class="roof_farmhouse_4_1" />
 <tile id="853" class="roof_farmhouse_5_1" />
 <tile id="854" class="roof_farmhouse_6_1" />
 <tile id="855" class="roof_red_house_0_1" />
 <tile id="856" class="roof_red_house_1_1" />
 <tile id="857" class="roof_red_house_2_1" />
 <tile id="858" class="roof_red_house_3_1" />
 <tile id="859" class="roof_red_house_4_1" />
 <tile id="860" class="roof_red_house_5_1" />
 <tile id="861" class="roof_plum_house_0_1" />
 <tile id="862" class="roof_plum_house_1_1" />
 <tile id="863" class="roof_plum_house_2_1" />
 <tile id="864" class="roof_plum_house_3_1" />
 <tile id="865" class="roof_plum_house_4_1" />
 <tile id="866" class="roof_plum_house_5_1" />
 <tile id="867" class="roof_hut_0_1" />
 <tile id="868" class="roof_hut_1_1" />
 <tile id="869" class="roof_hut_2_1" />
 <tile id="870" class="roof_hut_3_1" />
 <tile id="871" class="roof_hut_4_1" />
 <tile id="872" class="roof_villa_0_1" />
 <tile id="873" class="roof_villa_1_1" />
 <tile id="874" class="roof_villa_2_1" />
 <tile id="875" class="roof_villa_3_1" />
 <tile id="876" class="roof_villa_4_1" />
 <tile id="877" class="roof_villa_5_1" />
 <tile id="878" class="roof_villa_6_1" />
 <tile id="879" class="roof_rose_terrace_0_1" />
 <tile id="880" class="roof_rose_terrace_1_1" />
 <tile id="881" class="roof_rose_terrace_2_1" />
 <tile id="882" class="roof_rose_terrace_3_1" />
 <tile id="883" class="roof_rose_terrace_4_1" />
 <tile id="884" class="roof_gold_terrace_0_1" />
 <tile id="885" class="roof_gold_terrace_1_1" />
 <tile id="886" class="roof_gold_terrace_2_1" />
 <tile id="887" class="roof_gold_terrace_3_1" />
 <tile id="888" class="roof_gold_terrace_4_1" />
 <tile id="889" class="roof_mint_terrace_0_1" />
 <tile id="890" class="roof_mint_terrace_1_1" />
 <tile id="891" class="roof_mint_terrace_2_1" />
 <tile id="892" class="roof_mint_terrace_3_1" />
 <tile id="893" class="roof_mint_terrace_4_1" />
 <tile id="896" class="tree_pine_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="897" class="tree_pine_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="898" class="tree_apple_0_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="899" class="tree_apple_1_2">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="900" class="roof_cottage_0_2" />
 <tile id="901" class="roof_cottage_1_2" />
 <tile id="902" class="roof_cottage_2_2" />
 <tile id="903" class="roof_cottage_3_2" />
 <tile id="904" class="roof_cottage_4_2" />
 <tile id="905" class="roof_cottage_5_2" />
 <tile id="906" class="roof_blue_house_0_2" />
 <tile id="907" class="roof_blue_house_1_2" />
 <tile id="908" class="roof_blue_house_2_2" />
 <tile id="909" class="roof_blue_house_3_2" />
 <tile id="910" class="roof_blue_house_4_2" />
 <tile id="911" class="roof_blue_house_5_2" />
 <tile id="912" class="roof_farmhouse_0_2" />
 <tile id="913" class="roof_farmhouse_1_2" />
 <tile id="914" class="roof_farmhouse_2_2" />
 <tile id="915" class="roof_farmhouse_3_2" />
 <tile id="916" class="roof_farmhouse_4_2" />
 <tile id="917" class="roof_farmhouse_5_2" />
 <tile id="918" class="roof_farmhouse_6_2" />
 <tile id="919" class="roof_red_house_0_2" />
 <tile id="920" class="roof_red_house_1_2" />
 <tile id="921" class="roof_red_house_2_2" />
 <tile id="922" class="roof_red_house_3_2" />
 <tile id="923" class="roof_red_house_4_2" />
 <tile id="924" class="roof_red_house_5_2" />
 <tile id="925" class="roof_plum_house_0_2" />
 <tile id="926" class="roof_plum_house_1_2" />
 <tile id="927" class="roof_plum_house_2_2" />
 <tile id="928" class="roof_plum_house_3_2" />
 <tile id="929" class="roof_plum_house_4_2" />
 <tile id="930" class="roof_plum_house_5_2" />
 <tile id="931" class="roof_hut_0_2" />
 <tile id="932" class="roof_hut_1_2" />
 <tile id="933" class="roof_hut_2_2" />
 <tile id="934" class="roof_hut_3_2" />
 <tile id="935" class="roof_hut_4_2" />
 <tile id="936" class="roof_villa_0_2" />
 <tile id="937" class="roof_villa_1_2" />
 <tile id="938" class="roof_villa_2_2" />
 <tile id="939" class="roof_villa_3_2" />
 <tile id="940" class="roof_villa_4_2" />
 <tile id="941" class="roof_villa_5_2" />
 <tile id="942" class="roof_villa_6_2" />
 <tile id="943" class="roof_rose_terrace_0_2" />
 <tile id="944" class="roof_rose_terrace_1_2" />
 <tile id="945" class="roof_rose_terrace_2_2" />
 <tile id="946" class="roof_rose_terrace_3_2" />
 <tile id="947" class="roof_rose_terrace_4_2" />
 <tile id="948" class="roof_gold_terrace_0_2" />
 <tile id="949" class="roof_gold_terrace_1_2" />
 <tile id="950" class="roof_gold_terrace_2_2" />
 <tile id="951" class="roof_gold_terrace_3_2" />
 <tile id="952" class="roof_gold_terrace_4_2" />
 <tile id="953" class="roof_mint_terrace_0_2" />
 <tile id="954" class="roof_mint_terrace_1_2" />
 <tile id="955" class="roof_mint_terrace_2_2" />
 <tile id="956" class="roof_mint_terrace_3_2" />
 <tile id="957" class="roof_mint_terrace_4_2" />
 <tile id="964" class="roof_cottage_0_3" />
 <tile id="965" class="roof_cottage_1_3" />
 <tile id="966" class="roof_cottage_2_3" />
 <tile id="967" class="roof_cottage_3_3" />
 <tile id="968" class="roof_cottage_4_3" />
 <tile id="969" class="roof_cottage_5_3" />
 <tile id="970" class="roof_blue_house_0_3" />
 <tile id="971" class="roof_blue_house_1_3" />
 <tile id="972" class="roof_blue_house_2_3" />
 <tile id="973" class="roof_blue_house_3_3" />
 <tile id="974" class="roof_blue_house_4_3" />
 <tile id="975" class="roof_blue_house_5_3" />
 <tile id="976" class="roof_farmhouse_0_3" />
 <tile id="977" class="roof_farmhouse_1_3" />
 <tile id="978" class="roof_farmhouse_2_3" />
 <tile id="979" class="roof_farmhouse_3_3" />
 <tile id="980" class="roof_farmhouse_4_3" />
 <tile id="981" class="roof_farmhouse_5_3" />
 <tile id="982" class="roof_farmhouse_6_3" />
 <tile id="983" class="roof_red_house_0_3" />
 <tile id="984" class="roof_red_house_1_3" />
 <tile id="985" class="roof_red_house_2_3" />
 <tile id="986" class="roof_red_house_3_3" />
 <tile id="987" class="roof_red_house_4_3" />
 <tile id="988" class="roof_red_house_5_3" />
 <tile id="989" class="roof_plum_house_0_3" />
 <tile id="990" class="roof_plum_house_1_3" />
 <tile id="991" class="roof_plum_house_2_3" />
 <tile id="992" class="roof_plum_house_3_3" />
 <tile id="993" class="roof_plum_house_4_3" />
 <tile id="994" class="roof_plum_house_5_3" />
 <tile id="995" class="roof_hut_0_3" />
 <tile id="996" class="roof_hut_1_3" />
 <tile id="997" class="roof_hut_2_3" />
 <tile id="998" class="roof_hut_3_3" />
 <tile id="999" class="roof_hut_4_3" />
 <tile id="1000" class="roof_villa_0_3" />
 <tile id="1001" class="roof_villa_1_3" />
 <tile id="1002" class="roof_villa_2_3" />
 <tile id="1003" class="roof_villa_3_3" />
 <tile id="1004" class="roof_villa_4_3" />
 <tile id="1005" class="roof_villa_5_3" />
 <tile id="1006" class="roof_villa_6_3" />
 <tile id="1007" class="roof_rose_terrace_0_3" />
 <tile id="1008" class="roof_rose_terrace_1_3" />
 <tile id="1009" class="roof_rose_terrace_2_3" />
 <tile id="1010" class="roof_rose_terrace_3_3" />
 <tile id="1011" class="roof_rose_terrace_4_3" />
 <tile id="1012" class="roof_gold_terrace_0_3" />
 <tile id="1013" class="roof_gold_terrace_1_3" />
 <tile id="1014" class="roof_gold_terrace_2_3" />
 <tile id="1015" class="roof_gold_terrace_3_3" />
 <tile id="1016" class="roof_gold_terrace_4_3" />
 <tile id="1017" class="roof_mint_terrace_0_3" />
 <tile id="1018" class="roof_mint_terrace_1_3" />
 <tile id="1019" class="roof_mint_terrace_2_3" />
 <tile id="1020" class="roof_mint_terrace_3_3" />
 <tile id="1021" class="roof_mint_terrace_4_3" />
 <tile id="1028" class="roof_cottage_0_4" />
 <tile id="1029" class="roof_cottage_1_4" />
 <tile id="1030" class="roof_cottage_2_4" />
 <tile id="1031" class="roof_cottage_3_4" />
 <tile id="1032" class="roof_cottage_4_4" />
 <tile id="1033" class="roof_cottage_5_4" />
 <tile id="1034" class="roof_blue_house_0_4" />
 <tile id="1035" class="roof_blue_house_1_4" />
 <tile id="1036" class="roof_blue_house_2_4" />
 <tile id="1037" class="roof_blue_house_3_4" />
 <tile id="1038" class="roof_blue_house_4_4" />
 <tile id="1039" class="roof_blue_house_5_4" />
 <tile id="1040" class="roof_farmhouse_0_4" />
 <tile id="1041" class="roof_farmhouse_1_4" />
 <tile id="1042" class="roof_farmhouse_2_4" />
 <tile id="1043" class="roof_farmhouse_3_4" />
 <tile id="1044" class="roof_farmhouse_4_4" />
 <tile id="1045" class="roof_farmhouse_5_4" />
 <tile id="1046" class="roof_farmhouse_6_4" />
 <tile id="1047" class="roof_red_house_0_4" />
 <tile id="1048" class="roof_red_house_1_4" />
 <tile id="1049" class="roof_red_house_2_4" />
 <tile id="1050" class="roof_red_house_3_4" />
 <tile id="1051" class="roof_red_house_4_4" />
 <tile id="1052" class="roof_red_house_5_4" />
 <tile id="1053" class="roof_plum_house_0_4" />
 <tile id="1054" class="roof_plum_house_1_4" />
 <tile id="1055" class="roof_plum_house_2_4" />
 <tile id="1056" class="roof_plum_house_3_4" />
 <tile id="1057" class="roof_plum_house_4_4" />
 <tile id="1058" class="roof_plum_house_5_4" />
 <tile id="1059" class="roof_hut_0_4" />
 <tile id="1060" class="roof_hut_1_4" />
 <tile id="1061" class="roof_hut_2_4" />
 <tile id="1062" class="roof_hut_3_4" />
 <tile id="1063" class="roof_hut_4_4" />
 <tile id="1064" class="roof_villa_0_4" />
 <tile id="1065" class="roof_villa_1_4" />
 <tile id="1066" class="roof_villa_2_4" />
 <tile id="1067" class="roof_villa_3_4" />
 <tile id="1068" class="roof_villa_4_4" />
 <tile id="1069" class="roof_villa_5_4" />
 <tile id="1070" class="roof_villa_6_4" />
 <tile id="1071" class="roof_rose_terrace_0_4" />
 <tile id="1072" class="roof_rose_terrace_1_4" />
 <tile id="1073" class="roof_rose_terrace_2_4" />
 <tile id="1074" class="roof_rose_terrace_3_4" />
 <tile id="1075" class="roof_rose_terrace_4_4" />
 <tile id="1076" class="roof_gold_terrace_0_4" />
 <tile id="1077" class="roof_gold_terrace_1_4" />
 <tile id="1078" class="roof_gold_terrace_2_4" />
 <tile id="1079" class="roof_gold_terrace_3_4" />
 <tile id="1080" class="roof_gold_terrace_4_4" />
 <tile id="1081" class="roof_mint_terrace_0_4" />
 <tile id="1082" class="roof_mint_terrace_1_4" />
 <tile id="1083" class="roof_mint_terrace_2_4" />
 <tile id="1084" class="roof_mint_terrace_3_4" />
 <tile id="1085" class="roof_mint_terrace_4_4" />
 <tile id="1092" class="roof_cottage_0_5" />
 <tile id="1093" class="roof_cottage_1_5" />
 <tile id="1094" class="roof_cottage_2_5" />
 <tile id="1095" class="roof_cottage_3_5" />
 <tile id="1096" class="roof_cottage_4_5" />
 <tile id="1097" class="roof_cottage_5_5" />
 <tile id="1098" class="roof_blue_house_0_5" />
 <tile id="1099" class="roof_blue_house_1_5" />
 <tile id="1100" class="roof_blue_house_2_5" />
 <tile id="1101" class="roof_blue_house_3_5" />
 <tile id="1102" class="roof_blue_house_4_5" />
 <tile id="1103" class="roof_blue_house_5_5" />
 <tile id="1104" class="roof_farmhouse_0_5" />
 <tile id="1105" class="roof_farmhouse_1_5" />
 <tile id="1106" class="roof_farmhouse_2_5" />
 <tile id="1107" class="roof_farmhouse_3_5" />
 <tile id="1108" class="roof_farmhouse_4_5" />
 <tile id="1109" class="roof_farmhouse_5_5" />
 <tile id="1110" class="roof_farmhouse_6_5" />
 <tile id="1111" class="roof_red_house_0_5" />
 <tile id="1112" class="roof_red_house_1_5" />
 <tile id="1113" class="roof_red_house_2_5" />
 <tile id="1114" class="roof_red_house_3_5" />
 <tile id="1115" class="roof_red_house_4_5" />
 <tile id="1116" class="roof_red_house_5_5" />
 <tile id="1117" class="roof_plum_house_0_5" />
 <tile id="1118" class="roof_plum_house_1_5" />
 <tile id="1119" class="roof_plum_house_2_5" />
 <tile id="1120" class="roof_plum_house_3_5" />
 <tile id="1121" class="roof_plum_house_4_5" />
 <tile id="1122" class="roof_plum_house_5_5" />
 <tile id="1123" class="roof_hut_0_5" />
 <tile id="1124" class="roof_hut_1_5" />
 <tile id="1125" class="roof_hut_2_5" />
 <tile id="1126" class="roof_hut_3_5" />
 <tile id="1127" class="roof_hut_4_5" />
 <tile id="1128" class="roof_villa_0_5" />
 <tile id="1129" class="roof_villa_1_5" />
 <tile id="1130" class="roof_villa_2_5" />
 <tile id="1131" class="roof_villa_3_5" />
 <tile id="1132" class="roof_villa_4_5" />
 <tile id="1133" class="roof_villa_5_5" />
 <tile id="1134" class="roof_villa_6_5" />
 <tile id="1135" class="roof_rose_terrace_0_5" />
 <tile id="1136" class="roof_rose_terrace_1_5" />
 <tile id="1137" class="roof_rose_terrace_2_5" />
 <tile id="1138" class="roof_rose_terrace_3_5" />
 <tile id="1139" class="roof_rose_terrace_4_5" />
 <tile id="1140" class="roof_gold_terrace_0_5" />
 <tile id="1141" class="roof_gold_terrace_1_5" />
 <tile id="1142" class="roof_gold_terrace_2_5" />
 <tile id="1143" class="roof_gold_terrace_3_5" />
 <tile id="1144" class="roof_gold_terrace_4_5" />
 <tile id="1145" class="roof_mint_terrace_0_5" />
 <tile id="1146" class="roof_mint_terrace_1_5" />
 <tile id="1147" class="roof_mint_terrace_2_5" />
 <tile id="1148" class="roof_mint_terrace_3_5" />
 <tile id="1149" class="roof_mint_terrace_4_5" />
 <tile id="1152" class="roof_sky_terrace_0_0" />
 <tile id="1153" class="roof_sky_terrace_1_0" />
 <tile id="1154" class="roof_sky_terrace_2_0" />
 <tile id="1155" class="roof_sky_terrace_3_0" />
 <tile id="1156" class="roof_sky_terrace_4_0" />
 <tile id="1157" class="roof_brick_terrace_0_0" />
 <tile id="1158" class="roof_brick_terrace_1_0" />
 <tile id="1159" class="roof_brick_terrace_2_0" />
 <tile id="1160" class="roof_brick_terrace_3_0" />
 <tile id="1161" class="roof_brick_terrace_4_0" />
 <tile id="1162" class="roof_grocery_0_0" />
 <tile id="1163" class="roof_grocery_1_0" />
 <tile id="1164" class="roof_grocery_2_0" />
 <tile id="1165" class="roof_grocery_3_0" />
 <tile id="1166" class="roof_grocery_4_0" />
 <tile id="1167" class="roof_grocery_5_0" />
 <tile id="1168" class="roof_grocery_6_0" />
 <tile id="1169" class="roof_grocery_7_0" />
 <tile id="1170" class="roof_grocery_8_0" />
 <tile id="1171" class="roof_grocery_9_0" />
 <tile id="1172" class="roof_tea_room_0_0" />
 <tile id="1173" class="roof_tea_room_1_0" />
 <tile id="1174" class="roof_tea_room_2_0" />
 <tile id="1175" class="roof_tea_room_3_0" />
 <tile id="1176" class="roof_tea_room_4_0" />
 <tile id="1177" class="roof_tea_room_5_0" />
 <tile id="1178" class="roof_tea_room_6_0" />
 <tile id="1179" class="roof_tea_room_7_0" />
 <tile id="1180" class="roof_town_hall_0_0" />
 <tile id="1181" class="roof_town_hall_1_0" />
 <tile id="1182" class="roof_town_hall_2_0" />
 <tile id="1183" class="roof_town_hall_3_0" />
 <tile id="1184" class="roof_town_hall_4_0" />
 <tile id="1185" class="roof_town_hall_5_0" />
 <tile id="1186" class="roof_town_hall_6_0" />
 <tile id="1187" class="roof_town_hall_7_0" />
 <tile id="1188" class="roof_town_hall_8_0" />
 <tile id="1189" class="roof_town_hall_9_0" />
 <tile id="1190" class="roof_town_hall_10_0" />
 <tile id="1191" class="roof_town_hall_11_0" />
 <tile id="1192" class="roof_clinic_0_0" />
 <tile id="1193" class="roof_clinic_1_0" />
 <tile id="1194" class="roof_clinic_2_0" />
 <tile id="1195" class="roof_clinic_3_0" />
 <tile id="1196" class="roof_clinic_4_0" />
 <tile id="1197" class="roof_clinic_5_0" />
 <tile id="1198" class="roof_clinic_6_0" />
 <tile id="1199" class="roof_clinic_7_0" />
 <tile id="1200" class="roof_clinic_8_0" />
 <tile id="1201" class="roof_clinic_9_0" />
 <tile id="1202" class="roof_clinic_10_0" />
 <tile id="1203" class="roof_clinic_11_0" />
 <tile id="1205" class="mosaic_1_0" />
 <tile id="1206" class="mosaic_2_0" />
 <tile id="1207" class="mosaic_3_0" />
 <tile id="1208" class="mosaic_4_0" />
 <tile id="1209" class="mosaic_5_0" />
 <tile id="1216" class="roof_sky_terrace_0_1" />
 <tile id="1217" class="roof_sky_terrace_1_1" />
 <tile id="1218" class="roof_sky_terrace_2_1" />
 <tile id="1219" class="roof_sky_terrace_3_1" />
 <tile id="1220" class="roof_sky_terrace_4_1" />
 <tile id="1221" class="roof_brick_terrace_0_1" />
 <tile id="1222" class="roof_brick_terrace_1_1" />
 <tile id="1223" class="roof_brick_terrace_2_1" />
 <tile id="1224" class="roof_brick_terrace_3_1" />
 <tile id="1225" class="roof_brick_terrace_4_1" />
 <tile id="1226" class="roof_grocery_0_1" />
 <tile id="1227" class="roof_grocery_1_1" />
 <tile id="1228" class="roof_grocery_2_1" />
 <tile id="1229" class="roof_grocery_3_1" />
 <tile id="1230" class="roof_grocery_4_1" />
 <tile id="1231" class="roof_grocery_5_1" />
 <tile id="1232" class="roof_grocery_6_1" />
 <tile id="1233" class="roof_grocery_7_1" />
 <tile id="1234" class="roof_grocery_8_1" />
 <tile id="1235" class="roof_grocery_9_1" />
 <tile id="1236" class="roof_tea_room_0_1" />
 <tile id="1237" class="roof_tea_room_1_1" />
 <tile id="1238" class="roof_tea_room_2_1" />
 <tile id="1239" class="roof_tea_room_3_1" />
 <tile id="1240" class="roof_tea_room_4_1" />
 <tile id="1241" class="roof_tea_room_5_1" />
 <tile id="1242" class="roof_tea_room_6_1" />
 <tile id="1243" class="roof_tea_room_7_1" />
 <tile id="1244" class="roof_town_hall_0_1" />
 <tile id="1245" class="roof_town_hall_1_1" />
 <tile id="1246" class="roof_town_hall_2_1" />
 <tile id="1247" class="roof_town_hall_3_1" />
 <tile id="1248" class="roof_town_hall_4_1" />
 <tile id="1249" class="roof_town_hall_5_1" />
 <tile id="1250" class="roof_town_hall_6_1" />
 <tile id="1251" class="roof_town_hall_7_1" />
 <tile id="1252" class="roof_town_hall_8_1" />
 <tile id="1253" class="roof_town_hall_9_1" />
 <tile id="1254" class="roof_town_hall_10_1" />
 <tile id="1255" class="roof_town_hall_11_1" />
 <tile id="1256" class="roof_clinic_0_1" />
 <tile id="1257" class="roof_clinic_1_1" />
 <tile id="1258" class="roof_clinic_2_1" />
 <tile id="1259" class="roof_clinic_3_1" />
 <tile id="1260" class="roof_clinic_4_1" />
 <tile id="1261" class="roof_clinic_5_1" />
 <tile id="1262" class="roof_clinic_6_1" />
 <tile id="1263" class="roof_clinic_7_1" />
 <tile id="1264" class="roof_clinic_8_1" />
 <tile id="1265" class="roof_clinic_9_1" />
 <tile id="1266" class="roof_clinic_10_1" />
 <tile id="1267" class="roof_clinic_11_1" />
 <tile id="1268" class="mosaic_0_1" />
 <tile id="1269" class="mosaic_1_1" />
 <tile id="1270" class="mosaic_2_1" />
 <tile id="1271" class="mosaic_3_1" />
 <tile id="1272" class="mosaic_4_1" />
 <tile id="1273" class="mosaic_5_1" />
 <tile id="1274" class="mosaic_6_1" />
 <tile id="1280" class="roof_sky_terrace_0_2" />
 <tile id="1281" class="roof_sky_terrace_1_2" />
 <tile id="1282" class="roof_sky_terrace_2_2" />
 <tile id="1283" class="roof_sky_terrace_3_2" />
 <tile id="1284" class="roof_sky_terrace_4_2" />
 <tile id="1285" class="roof_brick_terrace_0_2" />
 <tile id="1286" class="roof_brick_terrace_1_2" />
 <tile id="1287" class="roof_brick_terrace_2_2" />
 <tile id="1288" class="roof_brick_terrace_3_2" />
 <tile id="1289" class="roof_brick_terrace_4_2" />
 <tile id="1290" class="roof_grocery_0_2" />
 <tile id="1291" class="roof_grocery_1_2" />
 <tile id="1292" class="roof_grocery_2_2" />
 <tile id="1293" class="roof_grocery_3_2" />
 <tile id="1294" class="roof_grocery_4_2" />
 <tile id="1295" class="roof_grocery_5_2" />
 <tile id="1296" class="roof_grocery_6_2" />
 <tile id="1297" class="roof_grocery_7_2" />
 <tile id="1298" class="roof_grocery_8_2" />
 <tile id="1299" class="roof_grocery_9_2" />
 <tile id="1300" class="roof_tea_room_0_2" />
 <tile id="1301" class="roof_tea_room_1_2" />
 <tile id="1302" class="roof_tea_room_2_2" />
 <tile id="1303" class="roof_tea_room_3_2" />
 <tile id="1304" class="roof_tea_room_4_2" />
 <tile id="1305" class="roof_tea_room_5_2" />
 <tile id="1306" class="roof_tea_room_6_2" />
 <tile id="1307" class="roof_tea_room_7_2" />
 <tile id="1308" class="roof_town_hall_0_2" />
 <tile id="1309" class="roof_town_hall_1_2" />
 <tile id="1310" class="roof_town_hall_2_2" />
 <tile id="1311" class="roof_town_hall_3_2" />
 <tile id="1312" class="roof_town_hall_4_2" />
 <tile id="1313" class="roof_town_hall_5_2" />
 <tile id="1314" class="roof_town_hall_6_2" />
 <tile id="1315" class="roof_town_hall_7_2" />
 <tile id="1316" class="roof_town_hall_8_2" />
 <tile id="1317" class="roof_town_hall_9_2" />
 <tile id="1318" class="roof_town_hall_10_2" />
 <tile id="1319" class="roof_town_hall_11_2" />
 <tile id="1320" class="roof_clinic_0_2" />
 <tile id="1321" class="roof_clinic_1_2" />
 <tile id="1322" class="roof_clinic_2_2" />
 <tile id="1323" class="roof_clinic_3_2" />
 <tile id="1324" class="roof_clinic_4_2" />
 <tile id="1325" class="roof_clinic_5_2" />
 <tile id="1326" class="roof_clinic_6_2" />
 <tile id="1327" class="roof_clinic_7_2" />
 <tile id="1328" class="roof_clinic_8_2" />
 <tile id="1329" class="roof_clinic_9_2" />
 <tile id="1330" class="roof_clinic_10_2" />
 <tile id="1331" class="roof_clinic_11_2" />
 <tile id="1332" class="mosaic_0_2" />
 <tile id="1333" class="mosaic_1_2" />
 <tile id="1334" class="mosaic_2_2" />
 <tile id="1335" class="mosaic_3_2" />
 <tile id="1336" class="mosaic_4_2" />
 <tile id="1337" class="mosaic_5_2" />
 <tile id="1338" class="mosaic_6_2" />
 <tile id="1344" class="roof_sky_terrace_0_3" />
 <tile id="1345" class="roof_sky_terrace_1_3" />
 <tile id="1346" class="roof_sky_terrace_2_3" />
 <tile id="1347" class="roof_sky_terrace_3_3" />
 <tile id="1348" class="roof_sky_terrace_4_3" />
 <tile id="1349" class="roof_brick_terrace_0_3" />
 <tile id="1350" class="roof_brick_terrace_1_3" />
 <tile id="1351" class="roof_brick_terrace_2_3" />
 <tile id="1352" class="roof_brick_terrace_3_3" />
 <tile id="1353" class="roof_brick_terrace_4_3" />
 <tile id="1354" class="roof_grocery_0_3" />
 <tile id="1355" class="roof_grocery_1_3" />
 <tile id="1356" class="roof_grocery_2_3" />
 <tile id="1357" class="roof_grocery_3_3" />
 <tile id="1358" class="roof_grocery_4_3" />
 <tile id="1359" class="roof_grocery_5_3" />
 <tile id="1360" class="roof_grocery_6_3" />
 <tile id="1361" class="roof_grocery_7_3" />
 <tile id="1362" class="roof_grocery_8_3" />
 <tile id="1363" class="roof_grocery_9_3" />
 <tile id="1364" class="roof_tea_room_0_3" />
 <tile id="1365" class="roof_tea_room_1_3" />
 <tile id="1366" class="roof_tea_room_2_3" />
 <tile id="1367" class="roof_tea_room_3_3" />
 <tile id="1368" class="roof_tea_room_4_3" />
 <tile id="1369" class="roof_tea_room_5_3" />
 <tile id="1370" class="roof_tea_room_6_3" />
 <tile id="1371" class="roof_tea_room_7_3" />
 <tile id="1372" class="roof_town_hall_0_3" />
 <tile id="1373" class="roof_town_hall_1_3" />
 <tile id="1374" class="roof_town_hall_2_3" />
 <tile id="1375" class="roof_town_hall_3_3" />
 <tile id="1376" class="roof_town_hall_4_3" />
 <tile id="1377" class="roof_town_hall_5_3" />
 <tile id="1378" class="roof_town_hall_6_3" />
 <tile id="1379" class="roof_town_hall_7_3" />
 <tile id="1380" class="roof_town_hall_8_3" />
 <tile id="1381" class="roof_town_hall_9_3" />
 <tile id="1382" class="roof_town_hall_10_3" />
 <tile id="1383" class="roof_town_hall_11_3" />
 <tile id="1384" class="roof_clinic_0_3" />
 <tile id="1385" class="roof_clinic_1_3" />
 <tile id="1386" class="roof_clinic_2_3" />
 <tile id="1387" class="roof_clinic_3_3" />
 <tile id="1388" class="roof_clinic_4_3" />
 <tile id="1389" class="roof_clinic_5_3" />
 <tile id="1390" class="roof_clinic_6_3" />
 <tile id="1391" class="roof_clinic_7_3" />
 <tile id="1392" class="roof_clinic_8_3" />
 <tile id="1393" class="roof_clinic_9_3" />
 <tile id="1394" class="roof_clinic_10_3" />
 <tile id="1395" class="roof_clinic_11_3" />
 <tile id="1396" class="mosaic_0_3" />
 <tile id="1397" class="mosaic_1_3" />
 <tile id="1398" class="mosaic_2_3" />
 <tile id="1399" class="mosaic_3_3" />
 <tile id="1400" class="mosaic_4_3" />
 <tile id="1401" class="mosaic_5_3" />
 <tile id="1402" class="mosaic_6_3" />
 <tile id="1408" class="roof_sky_terrace_0_4" />
 <tile id="1409" class="roof_sky_terrace_1_4" />
 <tile id="1410" class="roof_sky_terrace_2_4" />
 <tile id="1411" class="roof_sky_terrace_3_4" />
 <tile id="1412" class="roof_sky_terrace_4_4" />
 <tile id="1413" class="roof_brick_terrace_0_4" />
 <tile id="1414" class="roof_brick_terrace_1_4" />
 <tile id="1415" class="roof_brick_terrace_2_4" />
 <tile id="1416" class="roof_brick_terrace_3_4" />
 <tile id="1417" class="roof_brick_terrace_4_4" />
 <tile id="1418" class="roof_grocery_0_4" />
 <tile id="1419" class="roof_grocery_1_4" />
 <tile id="1420" class="roof_grocery_2_4" />
 <tile id="1421" class="roof_grocery_3_4" />
 <tile id="1422" class="roof_grocery_4_4" />
 <tile id="1423" class="roof_grocery_5_4" />
 <tile id="1424" class="roof_grocery_6_4" />
 <tile id="1425" class="roof_grocery_7_4" />
 <tile id="1426" class="roof_grocery_8_4" />
 <tile id="1427" class="roof_grocery_9_4" />
 <tile id="1428" class="roof_tea_room_0_4" />
 <tile id="1429" class="roof_tea_room_1_4" />
 <tile id="1430" class="roof_tea_room_2_4" />
 <tile id="1431" class="roof_tea_room_3_4" />
 <tile id="1432" class="roof_tea_room_4_4" />
 <tile id="1433" class="roof_tea_room_5_4" />
 <tile id="1434" class="roof_tea_room_6_4" />
 <tile id="1435" class="roof_tea_room_7_4" />
 <tile id="1436" class="roof_town_hall_0_4" />
 <tile id="1437" class="roof_town_hall_1_4" />
 <tile id="1438" class="roof_town_hall_2_4" />
 <tile id="1439" class="roof_town_hall_3_4" />
 <tile id="1440" class="roof_town_hall_4_4" />
 <tile id="1441" class="roof_town_hall_5_4" />
 <tile id="1442" class="roof_town_hall_6_4" />
 <tile id="1443" class="roof_town_hall_7_4" />
 <tile id="1444" class="roof_town_hall_8_4" />
 <tile id="1445" class="roof_town_hall_9_4" />
 <tile id="1446" class="roof_town_hall_10_4" />
 <tile id="1447" class="roof_town_hall_11_4" />
 <tile id="1448" class="roof_clinic_0_4" />
 <tile id="1449" class="roof_clinic_1_4" />
 <tile id="1450" class="roof_clinic_2_4" />
 <tile id="1451" class="roof_clinic_3_4" />
 <tile id="1452" class="roof_clinic_4_4" />
 <tile id="1453" class="roof_clinic_5_4" />
 <tile id="1454" class="roof_clinic_6_4" />
 <tile id="1455" class="roof_clinic_7_4" />
 <tile id="1456" class="roof_clinic_8_4" />
 <tile id="1457" class="roof_clinic_9_4" />
 <tile id="1458" class="roof_clinic_10_4" />
 <tile id="1459" class="roof_clinic_11_4" />
 <tile id="1460" class="mosaic_0_4" />
 <tile id="1461" class="mosaic_1_4" />
 <tile id="1462" class="mosaic_2_4" />
 <tile id="1463" class="mosaic_3_4" />
 <tile id="1464" class="mosaic_4_4" />
 <tile id="1465" class="mosaic_5_4" />
 <tile id="1466" class="mosaic_6_4" />
 <tile id="1472" class="roof_sky_terrace_0_5" />
 <tile id="1473" class="roof_sky_terrace_1_5" />
 <tile id="1474" class="roof_sky_terrace_2_5" />
 <tile id="1475" class="roof_sky_terrace_3_5" />
 <tile id="1476" class="roof_sky_terrace_4_5" />
 <tile id="1477" class="roof_brick_terrace_0_5" />
 <tile id="1478" class="roof_brick_terrace_1_5" />
 <tile id="1479" class="roof_brick_terrace_2_5" />
 <tile id="1480" class="roof_brick_terrace_3_5" />
 <tile id="1481" class="roof_brick_terrace_4_5" />
 <tile id="1482" class="roof_grocery_0_5" />
 <tile id="1483" class="roof_grocery_1_5" />
 <tile id="1484" class="roof_grocery_2_5" />
 <tile id="1485" class="roof_grocery_3_5" />
 <tile id="1486" class="roof_grocery_4_5" />
 <tile id="1487" class="roof_grocery_5_5" />
 <tile id="1488" class="roof_grocery_6_5" />
 <tile id="1489" class="roof_grocery_7_5" />
 <tile id="1490" class="roof_grocery_8_5" />
 <tile id="1491" class="roof_grocery_9_5" />
 <tile id="1492" class="roof_tea_room_0_5" />
 <tile id="1493" class="roof_tea_room_1_5" />
 <tile id="1494" class="roof_tea_room_2_5" />
 <tile id="1495" class="roof_tea_room_3_5" />
 <tile id="1496" class="roof_tea_room_4_5" />
 <tile id="1497" class="roof_tea_room_5_5" />
 <tile id="1498" class="roof_tea_room_6_5" />
 <tile id="1499" class="roof_tea_room_7_5" />
 <tile id="1500" class="roof_town_hall_0_5" />
 <tile id="1501" class="roof_town_hall_1_5" />
 <tile id="1502" class="roof_town_hall_2_5" />
 <tile id="1503" class="roof_town_hall_3_5" />
 <tile id="1504" class="roof_town_hall_4_5" />
 <tile id="1505" class="roof_town_hall_5_5" />
 <tile id="1506" class="roof_town_hall_6_5" />
 <tile id="1507" class="roof_town_hall_7_5" />
 <tile id="1508" class="roof_town_hall_8_5" />
 <tile id="1509" class="roof_town_hall_9_5" />
 <tile id="1510" class="roof_town_hall_10_5" />
 <tile id="1511" class="roof_town_hall_11_5" />
 <tile id="1512" class="roof_clinic_0_5" />
 <tile id="1513" class="roof_clinic_1_5" />
 <tile id="1514" class="roof_clinic_2_5" />
 <tile id="1515" class="roof_clinic_3_5" />
 <tile id="1516" class="roof_clinic_4_5" />
 <tile id="1517" class="roof_clinic_5_5" />
 <tile id="1518" class="roof_clinic_6_5" />
 <tile id="1519" class="roof_clinic_7_5" />
 <tile id="1520" class="roof_clinic_8_5" />
 <tile id="1521" class="roof_clinic_9_5" />
 <tile id="1522" class="roof_clinic_10_5" />
 <tile id="1523" class="roof_clinic_11_5" />
 <tile id="1524" class="mosaic_0_5" />
 <tile id="1525" class="mosaic_1_5" />
 <tile id="1526" class="mosaic_2_5" />
 <tile id="1527" class="mosaic_3_5" />
 <tile id="1528" class="mosaic_4_5" />
 <tile id="1529" class="mosaic_5_5" />
 <tile id="1530" class="mosaic_6_5" />
 <tile id="1546" class="roof_grocery_0_6" />
 <tile id="1547" class="roof_grocery_1_6" />
 <tile id="1548" class="roof_grocery_2_6" />
 <tile id="1549" class="roof_grocery_3_6" />
 <tile id="1550" class="roof_grocery_4_6" />
 <tile id="1551" class="roof_grocery_5_6" />
 <tile id="1552" class="roof_grocery_6_6" />
 <tile id="1553" class="roof_grocery_7_6" />
 <tile id="1554" class="roof_grocery_8_6" />
 <tile id="1555" class="roof_grocery_9_6" />
 <tile id="1556" class="roof_tea_room_0_6" />
 <tile id="1557" class="roof_tea_room_1_6" />
 <tile id="1558" class="roof_tea_room_2_6" />
 <tile id="1559" class="roof_tea_room_3_6" />
 <tile id="1560" class="roof_tea_room_4_6" />
 <tile id="1561" class="roof_tea_room_5_6" />
 <tile id="1562" class="roof_tea_room_6_6" />
 <tile id="1563" class="roof_tea_room_7_6" />
 <tile id="1564" class="roof_town_hall_0_6" />
 <tile id="1565" class="roof_town_hall_1_6" />
 <tile id="1566" class="roof_town_hall_2_6" />
 <tile id="1567" class="roof_town_hall_3_6" />
 <tile id="1568" class="roof_town_hall_4_6" />
 <tile id="1569" class="roof_town_hall_5_6" />
 <tile id="1570" class="roof_town_hall_6_6" />
 <tile id="1571" class="roof_town_hall_7_6" />
 <tile id="1572" class="roof_town_hall_8_6" />
 <tile id="1573" class="roof_town_hall_9_6" />
 <tile id="1574" class="roof_town_hall_10_6" />
 <tile id="1575" class="roof_town_hall_11_6" />
 <tile id="1576" class="roof_clinic_0_6" />
 <tile id="1577" class="roof_clinic_1_6" />
 <tile id="1578" class="roof_clinic_2_6" />
 <tile id="1579" class="roof_clinic_3_6" />
 <tile id="1580" class="roof_clinic_4_6" />
 <tile id="1581" class="roof_clinic_5_6" />
 <tile id="1582" class="roof_clinic_6_6" />
 <tile id="1583" class="roof_clinic_7_6" />
 <tile id="1584" class="roof_clinic_8_6" />
 <tile id="1585" class="roof_clinic_9_6" />
 <tile id="1586" class="roof_clinic_10_6" />
 <tile id="1587" class="roof_clinic_11_6" />
 <tile id="1589" class="mosaic_1_6" />
 <tile id="1590" class="mosaic_2_6" />
 <tile id="1591" class="mosaic_3_6" />
 <tile id="1592" class="mosaic_4_6" />
 <tile id="1593" class="mosaic_5_6" />
 <tile id="1600" class="roof_pub_0_0" />
 <tile id="1601" class="roof_pub_1_0" />
 <tile id="1602" class="roof_pub_2_0" />
 <tile id="1603" class="roof_pub_3_0" />
 <tile id="1604" class="roof_pub_4_0" />
 <tile id="1605" class="roof_pub_5_0" />
 <tile id="1606" class="roof_pub_6_0" />
 <tile id="1607" class="roof_pub_7_0" />
 <tile id="1608" class="roof_pub_8_0" />
 <tile id="1609" class="roof_pub_9_0" />
 <tile id="1610" class="roof_pub_10_0" />
 <tile id="1611" class="roof_pub_11_0" />
 <tile id="1612" class="roof_bakery_0_0" />
 <tile id="1613" class="roof_bakery_1_0" />
 <tile id="1614" class="roof_bakery_2_0" />
 <tile id="1615" class="roof_bakery_3_0" />
 <tile id="1616" class="roof_bakery_4_0" />
 <tile id="1617" class="roof_bakery_5_0" />
 <tile id="1618" class="roof_bakery_6_0" />
 <tile id="1619" class="roof_bakery_7_0" />
 <tile id="1620" class="roof_kettle_cafe_0_0" />
 <tile id="1621" class="roof_kettle_cafe_1_0" />
 <tile id="1622" class="roof_kettle_cafe_2_0" />
 <tile id="1623" class="roof_kettle_cafe_3_0" />
 <tile id="1624" class="roof_kettle_cafe_4_0" />
 <tile id="1625" class="roof_kettle_cafe_5_0" />
 <tile id="1626" class="roof_kettle_cafe_6_0" />
 <tile id="1627" class="roof_kettle_cafe_7_0" />
 <tile id="1628" class="roof_kettle_cafe_8_0" />
 <tile id="1629" class="roof_kettle_cafe_9_0" />
 <tile id="1630" class="roof_bank_0_0" />
 <tile id="1631" class="roof_bank_1_0" />
 <tile id="1632" class="roof_bank_2_0" />
 <tile id="1633" class="roof_bank_3_0" />
 <tile id="1634" class="roof_bank_4_0" />
 <tile id="1635" class="roof_bank_5_0" />
 <tile id="1636" class="roof_bank_6_0" />
 <tile id="1637" class="roof_bank_7_0" />
 <tile id="1638" class="roof_cinema_0_0" />
 <tile id="1639" class="roof_cinema_1_0" />
 <tile id="1640" class="roof_cinema_2_0" />
 <tile id="1641" class="roof_cinema_3_0" />
 <tile id="1642" class="roof_cinema_4_0" />
 <tile id="1643" class="roof_cinema_5_0" />
 <tile id="1644" class="roof_cinema_6_0" />
 <tile id="1645" class="roof_cinema_7_0" />
 <tile id="1646" class="roof_cinema_8_0" />
 <tile id="1647" class="roof_cinema_9_0" />
 <tile id="1648" class="roof_gym_0_0" />
 <tile id="1649" class="roof_gym_1_0" />
 <tile id="1650" class="roof_gym_2_0" />
 <tile id="1651" class="roof_gym_3_0" />
 <tile id="1652" class="roof_gym_4_0" />
 <tile id="1653" class="roof_gym_5_0" />
 <tile id="1654" class="roof_gym_6_0" />
 <tile id="1655" class="roof_gym_7_0" />
 <tile id="1664" class="roof_pub_0_1" />
 <tile id="1665" class="roof_pub_1_1" />
 <tile id="1666" class="roof_pub_2_1" />
 <tile id="1667" class="roof_pub_3_1" />
 <tile id="1668" class="roof_pub_4_1" />
 <tile id="1669" class="roof_pub_5_1" />
 <tile id="1670" class="roof_pub_6_1" />
 <tile id="1671" class="roof_pub_7_1" />
 <tile id="1672" class="roof_pub_8_1" />
 <tile id="1673" class="roof_pub_9_1" />
 <tile id="1674" class="roof_pub_10_1" />
 <tile id="1675" class="roof_pub_11_1" />
 <tile id="1676" class="roof_bakery_0_1" />
 <tile id="1677" class="roof_bakery_1_1" />
 <tile id="1678" class="roof_bakery_2_1" />
 <tile id="1679" class="roof_bakery_3_1" />
 <tile id="1680" class="roof_bakery_4_1" />
 <tile id="1681" class="roof_bakery_5_1" />
 <tile id="1682" class="roof_bakery_6_1" />
 <tile id="1683" class="roof_bakery_7_1" />
 <tile id="1684" class="roof_kettle_cafe_0_1" />
 <tile id="1685" class="roof_kettle_cafe_1_1" />
 <tile id="1686" class="roof_kettle_cafe_2_1" />
 <tile id="1687" class="roof_kettle_cafe_3_1" />
 <tile id="1688" class="roof_kettle_cafe_4_1" />
 <tile id="1689" class="roof_kettle_cafe_5_1" />
 <tile id="1690" class="roof_kettle_cafe_6_1" />
 <tile id="1691" class="roof_kettle_cafe_7_1" />
 <tile id="1692" class="roof_kettle_cafe_8_1" />
 <tile id="1693" class="roof_kettle_cafe_9_1" />
 <tile id="1694" class="roof_bank_0_1" />
 <tile id="1695" class="roof_bank_1_1" />
 <tile id="1696" class="roof_bank_2_1" />
 <tile id="1697" class="roof_bank_3_1" />
 <tile id="1698" class="roof_bank_4_1" />
 <tile id="1699" class="roof_bank_5_1" />
 <tile id="1700" class="roof_bank_6_1" />
 <tile id="1701" class="roof_bank_7_1" />
 <tile id="1702" class="roof_cinema_0_1" />
 <tile id="1703" class="roof_cinema_1_1" />
 <tile id="1704" class="roof_cinema_2_1" />
 <tile id="1705" class="roof_cinema_3_1" />
 <tile id="1706" class="roof_cinema_4_1" />
 <tile id="1707" class="roof_cinema_5_1" />
 <tile id="1708" class="roof_cinema_6_1" />
 <tile id="1709" class="roof_cinema_7_1" />
 <tile id="1710" class="roof_cinema_8_1" />
 <tile id="1711" class="roof_cinema_9_1" />
 <tile id="1712" class="roof_gym_0_1" />
 <tile id="1713" class="roof_gym_1_1" />
 <tile id="1714" class="roof_gym_2_1" />
 <tile id="1715" class="roof_gym_3_1" />
 <tile id="1716" class="roof_gym_4_1" />
 <tile id="1717" class="roof_gym_5_1" />
 <tile id="1718" class="roof_gym_6_1" />
 <tile id="1719" class="roof_gym_7_1" />
 <tile id="1728" class="roof_pub_0_2" />
 <tile id="1729" class="roof_pub_1_2" />
 <tile id="1730" class="roof_pub_2_2" />
 <tile id="1731" class="roof_pub_3_2" />
 <tile id="1732" class="roof_pub_4_2" />
 <tile id="1733" class="roof_pub_5_2" />
 <tile id="1734" class="roof_pub_6_2" />
 <tile id="1735" class="roof_pub_7_2" />
 <tile id="1736" class="roof_pub_8_2" />
 <tile id="1737" class="roof_pub_9_2" />
 <tile id="1738" class="roof_pub_10_2" />
 <tile id="1739" class="roof_pub_11_2" />
 <tile id="1740" class="roof_bakery_0_2" />
 <tile id="1741" class="roof_bakery_1_2" />
 <tile id="1742" class="roof_bakery_2_2" />
 <tile id="1743" class="roof_bakery_3_2" />
 <tile id="1744" class="roof_bakery_4_2" />
 <tile id="1745" class="roof_bakery_5_2" />
 <tile id="1746" class="roof_bakery_6_2" />
 <tile id="1747" class="roof_bakery_7_2" />
 <tile id="1748" class="roof_kettle_cafe_0_2" />
 <tile id="1749" class="roof_kettle_cafe_1_2" />
 <tile id="1750" class="roof_kettle_cafe_2_2" />
 <tile id="1751" class="roof_kettle_cafe_3_2" />
 <tile id="1752" class="roof_kettle_cafe_4_2" />
 <tile id="1753" class="roof_kettle_cafe_5_2" />
 <tile id="1754" class="roof_kettle_cafe_6_2" />
 <tile id="1755" class="roof_kettle_cafe_7_2" />
 <tile id="1756" class="roof_kettle_cafe_8_2" />
 <tile id="1757" class="roof_kettle_cafe_9_2" />
 <tile id="1758" class="roof_bank_0_2" />
 <tile id="1759" class="roof_bank_1_2" />
 <tile id="1760" class="roof_bank_2_2" />
 <tile id="1761" class="roof_bank_3_2" />
 <tile id="1762" class="roof_bank_4_2" />
 <tile id="1763" class="roof_bank_5_2" />
 <tile id="1764" class="roof_bank_6_2" />
 <tile id="1765" class="roof_bank_7_2" />
 <tile id="1766" class="roof_cinema_0_2" />
 <tile id="1767" class="roof_cinema_1_2" />
 <tile id="1768" class="roof_cinema_2_2" />
 <tile id="1769" class="roof_cinema_3_2" />
 <tile id="1770" class="roof_cinema_4_2" />
 <tile id="1771" class="roof_cinema_5_2" />
 <tile id="1772" class="roof_cinema_6_2" />
 <tile id="1773" class="roof_cinema_7_2" />
 <tile id="1774" class="roof_cinema_8_2" />
 <tile id="1775" class="roof_cinema_9_2" />
 <tile id="1776" class="roof_gym_0_2" />
 <tile id="1777" class="roof_gym_1_2" />
 <tile id="1778" class="roof_gym_2_2" />
 <tile id="1779" class="roof_gym_3_2" />
 <tile id="1780" class="roof_gym_4_2" />
 <tile id="1781" class="roof_gym_5_2" />
 <tile id="1782" class="roof_gym_6_2" />
 <tile id="1783" class="roof_gym_7_2" />
 <tile id="1792" class="roof_pub_0_3" />
 <tile id="1793" class="roof_pub_1_3" />
 <tile id="1794" class="roof_pub_2_3" />
 <tile id="1795" class="roof_pub_3_3" />
 <tile id="1796" class="roof_pub_4_3" />
 <tile id="1797" class="roof_pub_5_3" />
 <tile id="1798" class="roof_pub_6_3" />
 <tile id="1799" class="roof_pub_7_3" />
 <tile id="1800" class="roof_pub_8_3" />
 <tile id="1801" class="roof_pub_9_3" />
 <tile id="1802" class="roof_pub_10_3" />
 <tile id="1803" class="roof_pub_11_3" />
 <tile id="1804" class="roof_bakery_0_3" />
 <tile id="1805" class="roof_bakery_1_3" />
 <tile id="1806" class="roof_bakery_2_3" />
 <tile id="1807" class="roof_bakery_3_3" />
 <tile id="1808" class="roof_bakery_4_3" />
 <tile id="1809" class="roof_bakery_5_3" />
 <tile id="1810" class="roof_bakery_6_3" />
 <tile id="1811" class="roof_bakery_7_3" />
 <tile id="1812" class="roof_kettle_cafe_0_3" />
 <tile id="1813" class="roof_kettle_cafe_1_3" />
 <tile id="1814" class="roof_kettle_cafe_2_3" />
 <tile id="1815" class="roof_kettle_cafe_3_3" />
 <tile id="1816" class="roof_kettle_cafe_4_3" />
 <tile id="1817" class="roof_kettle_cafe_5_3" />
 <tile id="1818" class="roof_kettle_cafe_6_3" />
 <tile id="1819" class="roof_kettle_cafe_7_3" />
 <tile id="1820" class="roof_kettle_cafe_8_3" />
 <tile id="1821" class="roof_kettle_cafe_9_3" />
 <tile id="1822" class="roof_bank_0_3" />
 <tile id="1823" class="roof_bank_1_3" />
 <tile id="1824" class="roof_bank_2_3" />
 <tile id="1825" class="roof_bank_3_3" />
 <tile id="1826" class="roof_bank_4_3" />
 <tile id="1827" class="roof_bank_5_3" />
 <tile id="1828" class="roof_bank_6_3" />
 <tile id="1829" class="roof_bank_7_3" />
 <tile id="1830" class="roof_cinema_0_3" />
 <tile id="1831" class="roof_cinema_1_3" />
 <tile id="1832" class="roof_cinema_2_3" />
 <tile id="1833" class="roof_cinema_3_3" />
 <tile id="1834" class="roof_cinema_4_3" />
 <tile id="1835" class="roof_cinema_5_3" />
 <tile id="1836" class="roof_cinema_6_3" />
 <tile id="1837" class="roof_cinema_7_3" />
 <tile id="1838" class="roof_cinema_8_3" />
 <tile id="1839" class="roof_cinema_9_3" />
 <tile id="1840" class="roof_gym_0_3" />
 <tile id="1841" class="roof_gym_1_3" />
 <tile id="1842" class="roof_gym_2_3" />
 <tile id="1843" class="roof_gym_3_3" />
 <tile id="1844" class="roof_gym_4_3" />
 <tile id="1845" class="roof_gym_5_3" />
 <tile id="1846" class="roof_gym_6_3" />
 <tile id="1847" class="roof_gym_7_3" />
 <tile id="1856" class="roof_pub_0_4" />
 <tile id="1857" class="roof_pub_1_4" />
 <tile id="1858" class="roof_pub_2_4" />
 <tile id="1859" class="roof_pub_3_4" />
 <tile id="1860" class="roof_pub_4_4" />
 <tile id="1861" class="roof_pub_5_4" />
 <tile id="1862" class="roof_pub_6_4" />
 <tile id="1863" class="roof_pub_7_4" />
 <tile id="1864" class="roof_pub_8_4" />
 <tile id="1865" class="roof_pub_9_4" />
 <tile id="1866" class="roof_pub_10_4" />
 <tile id="1867" class="roof_pub_11_4" />
 <tile id="1868" class="roof_bakery_0_4" />
 <tile id="1869" class="roof_bakery_1_4" />
 <tile id="1870" class="roof_bakery_2_4" />
 <tile id="1871" class="roof_bakery_3_4" />
 <tile id="1872" class="roof_bakery_4_4" />
 <tile id="1873" class="roof_bakery_5_4" />
 <tile id="1874" class="roof_bakery_6_4" />
 <tile id="1875" class="roof_bakery_7_4" />
 <tile id="1876" class="roof_kettle_cafe_0_4" />
 <tile id="1877" class="roof_kettle_cafe_1_4" />
 <tile id="1878" class="roof_kettle_cafe_2_4" />
 <tile id="1879" class="roof_kettle_cafe_3_4" />
 <tile id="1880" class="roof_kettle_cafe_4_4" />
 <tile id="1881" class="roof_kettle_cafe_5_4" />
 <tile id="1882" class="roof_kettle_cafe_6_4" />
 <tile id="1883" class="roof_kettle_cafe_7_4" />
 <tile id="1884" class="roof_kettle_cafe_8_4" />
 <tile id="1885" class="roof_kettle_cafe_9_4" />
 <tile id="1886" class="roof_bank_0_4" />
 <tile id="1887" class="roof_bank_1_4" />
 <tile id="1888" class="roof_bank_2_4" />
 <tile id="1889" class="roof_bank_3_4" />
 <tile id="1890" class="roof_bank_4_4" />
 <tile id="1891" class="roof_bank_5_4" />
 <tile id="1892" class="roof_bank_6_4" />
 <tile id="1893" class="roof_bank_7_4" />
 <tile id="1894" class="roof_cinema_0_4" />
 <tile id="1895" class="roof_cinema_1_4" />
 <tile id="1896" class="roof_cinema_2_4" />
 <tile id="1897" class="roof_cinema_3_4" />
 <tile id="1898" class="roof_cinema_4_4" />
 <tile id="1899" class="roof_cinema_5_4" />
 <tile id="1900" class="roof_cinema_6_4" />
 <tile id="1901" class="roof_cinema_7_4" />
 <tile id="1902" class="roof_cinema_8_4" />
 <tile id="1903" class="roof_cinema_9_4" />
 <tile id="1904" class="roof_gym_0_4" />
 <tile id="1905" class="roof_gym_1_4" />
 <tile id="1906" class="roof_gym_2_4" />
 <tile id="1907" class="roof_gym_3_4" />
 <tile id="1908" class="roof_gym_4_4" />
 <tile id="1909" class="roof_gym_5_4" />
 <tile id="1910" class="roof_gym_6_4" />
 <tile id="1911" class="roof_gym_7_4" />
 <tile id="1920" class="roof_pub_0_5" />
 <tile id="1921" class="roof_pub_1_5" />
 <tile id="1922" class="roof_pub_2_5" />
 <tile id="1923" class="roof_pub_3_5" />
 <tile id="1924" class="roof_pub_4_5" />
 <tile id="1925" class="roof_pub_5_5" />
 <tile id="1926" class="roof_pub_6_5" />
 <tile id="1927" class="roof_pub_7_5" />
 <tile id="1928" class="roof_pub_8_5" />
 <tile id="1929" class="roof_pub_9_5" />
 <tile id="1930" class="roof_pub_10_5" />
 <tile id="1931" class="roof_pub_11_5" />
 <tile id="1932" class="roof_bakery_0_5" />
 <tile id="1933" class="roof_bakery_1_5" />
 <tile id="1934" class="roof_bakery_2_5" />
 <tile id="1935" class="roof_bakery_3_5" />
 <tile id="1936" class="roof_bakery_4_5" />
 <tile id="1937" class="roof_bakery_5_5" />
 <tile id="1938" class="roof_bakery_6_5" />
 <tile id="1939" class="roof_bakery_7_5" />
 <tile id="1940" class="roof_kettle_cafe_0_5" />
 <tile id="1941" class="roof_kettle_cafe_1_5" />
 <tile id="1942" class="roof_kettle_cafe_2_5" />
 <tile id="1943" class="roof_kettle_cafe_3_5" />
 <tile id="1944" class="roof_kettle_cafe_4_5" />
 <tile id="1945" class="roof_kettle_cafe_5_5" />
 <tile id="1946" class="roof_kettle_cafe_6_5" />
 <tile id="1947" class="roof_kettle_cafe_7_5" />
 <tile id="1948" class="roof_kettle_cafe_8_5" />
 <tile id="1949" class="roof_kettle_cafe_9_5" />
 <tile id="1950" class="roof_bank_0_5" />
 <tile id="1951" class="roof_bank_1_5" />
 <tile id="1952" class="roof_bank_2_5" />
 <tile id="1953" class="roof_bank_3_5" />
 <tile id="1954" class="roof_bank_4_5" />
 <tile id="1955" class="roof_bank_5_5" />
 <tile id="1956" class="roof_bank_6_5" />
 <tile id="1957" class="roof_bank_7_5" />
 <tile id="1958" class="roof_cinema_0_5" />
 <tile id="1959" class="roof_cinema_1_5" />
 <tile id="1960" class="roof_cinema_2_5" />
 <tile id="1961" class="roof_cinema_3_5" />
 <tile id="1962" class="roof_cinema_4_5" />
 <tile id="1963" class="roof_cinema_5_5" />
 <tile id="1964" class="roof_cinema_6_5" />
 <tile id="1965" class="roof_cinema_7_5" />
 <tile id="1966" class="roof_cinema_8_5" />
 <tile id="1967" class="roof_cinema_9_5" />
 <tile id="1968" class="roof_gym_0_5" />
 <tile id="1969" class="roof_gym_1_5" />
 <tile id="1970" class="roof_gym_2_5" />
 <tile id="1971" class="roof_gym_3_5" />
 <tile id="1972" class="roof_gym_4_5" />
 <tile id="1973" class="roof_gym_5_5" />
 <tile id="1974" class="roof_gym_6_5" />
 <tile id="1975" class="roof_gym_7_5" />
 <tile id="1984" class="roof_pub_0_6" />
 <tile id="1985" class="roof_pub_1_6" />
 <tile id="1986" class="roof_pub_2_6" />
 <tile id="1987" class="roof_pub_3_6" />
 <tile id="1988" class="roof_pub_4_6" />
 <tile id="1989" class="roof_pub_5_6" />
 <tile id="1990" class="roof_pub_6_6" />
 <tile id="1991" class="roof_pub_7_6" />
 <tile id="1992" class="roof_pub_8_6" />
 <tile id="1993" class="roof_pub_9_6" />
 <tile id="1994" class="roof_pub_10_6" />
 <tile id="1995" class="roof_pub_11_6" />
 <tile id="1996" class="roof_bakery_0_6" />
 <tile id="1997" class="roof_bakery_1_6" />
 <tile id="1998" class="roof_bakery_2_6" />
 <tile id="1999" class="roof_bakery_3_6" />
 <tile id="2000" class="roof_bakery_4_6" />
 <tile id="2001" class="roof_bakery_5_6" />
 <tile id="2002" class="roof_bakery_6_6" />
 <tile id="2003" class="roof_bakery_7_6" />
 <tile id="2004" class="roof_kettle_cafe_0_6" />
 <tile id="2005" class="roof_kettle_cafe_1_6" />
 <tile id="2006" class="roof_kettle_cafe_2_6" />
 <tile id="2007" class="roof_kettle_cafe_3_6" />
 <tile id="2008" class="roof_kettle_cafe_4_6" />
 <tile id="2009" class="roof_kettle_cafe_5_6" />
 <tile id="2010" class="roof_kettle_cafe_6_6" />
 <tile id="2011" class="roof_kettle_cafe_7_6" />
 <tile id="2012" class="roof_kettle_cafe_8_6" />
 <tile id="2013" class="roof_kettle_cafe_9_6" />
 <tile id="2014" class="roof_bank_0_6" />
 <tile id="2015" class="roof_bank_1_6" />
 <tile id="2016" class="roof_bank_2_6" />
 <tile id="2017" class="roof_bank_3_6" />
 <tile id="2018" class="roof_bank_4_6" />
 <tile id="2019" class="roof_bank_5_6" />
 <tile id="2020" class="roof_bank_6_6" />
 <tile id="2021" class="roof_bank_7_6" />
 <tile id="2022" class="roof_cinema_0_6" />
 <tile id="2023" class="roof_cinema_1_6" />
 <tile id="2024" class="roof_cinema_2_6" />
 <tile id="2025" class="roof_cinema_3_6" />
 <tile id="2026" class="roof_cinema_4_6" />
 <tile id="2027" class="roof_cinema_5_6" />
 <tile id="2028" class="roof_cinema_6_6" />
 <tile id="2029" class="roof_cinema_7_6" />
 <tile id="2030" class="roof_cinema_8_6" />
 <tile id="2031" class="roof_cinema_9_6" />
 <tile id="2032" class="roof_gym_0_6" />
 <tile id="2033" class="roof_gym_1_6" />
 <tile id="2034" class="roof_gym_2_6" />
 <tile id="2035" class="roof_gym_3_6" />
 <tile id="2036" class="roof_gym_4_6" />
 <tile id="2037" class="roof_gym_5_6" />
 <tile id="2038" class="roof_gym_6_6" />
 <tile id="2039" class="roof_gym_7_6" />
 <tile id="2048" class="roof_pub_0_7" />
 <tile id="2049" class="roof_pub_1_7" />
 <tile id="2050" class="roof_pub_2_7" />
 <tile id="2051" class="roof_pub_3_7" />
 <tile id="2052" class="roof_pub_4_7" />
 <tile id="2053" class="roof_pub_5_7" />
 <tile id="2054" class="roof_pub_6_7" />
 <tile id="2055" class="roof_pub_7_7" />
 <tile id="2056" class="roof_pub_8_7" />
 <tile id="2057" class="roof_pub_9_7" />
 <tile id="2058" class="roof_pub_10_7" />
 <tile id="2059" class="roof_pub_11_7" />
 <tile id="2060" class="roof_bakery_0_7" />
 <tile id="2061" class="roof_bakery_1_7" />
 <tile id="2062" class="roof_bakery_2_7" />
 <tile id="2063" class="roof_bakery_3_7" />
 <tile id="2064" class="roof_bakery_4_7" />
 <tile id="2065" class="roof_bakery_5_7" />
 <tile id="2066" class="roof_bakery_6_7" />
 <tile id="2067" class="roof_bakery_7_7" />
 <tile id="2068" class="roof_kettle_cafe_0_7" />
 <tile id="2069" class="roof_kettle_cafe_1_7" />
 <tile id="2070" class="roof_kettle_cafe_2_7" />
 <tile id="2071" class="roof_kettle_cafe_3_7" />
 <tile id="2072" class="roof_kettle_cafe_4_7" />
 <tile id="2073" class="roof_kettle_cafe_5_7" />
 <tile id="2074" class="roof_kettle_cafe_6_7" />
 <tile id="2075" class="roof_kettle_cafe_7_7" />
 <tile id="2076" class="roof_kettle_cafe_8_7" />
 <tile id="2077" class="roof_kettle_cafe_9_7" />
 <tile id="2078" class="roof_bank_0_7" />
 <tile id="2079" class="roof_bank_1_7" />
 <tile id="2080" class="roof_bank_2_7" />
 <tile id="2081" class="roof_bank_3_7" />
 <tile id="2082" class="roof_bank_4_7" />
 <tile id="2083" class="roof_bank_5_7" />
 <tile id="2084" class="roof_bank_6_7" />
 <tile id="2085" class="roof_bank_7_7" />
 <tile id="2086" class="roof_cinema_0_7" />
 <tile id="2087" class="roof_cinema_1_7" />
 <tile id="2088" class="roof_cinema_2_7" />
 <tile id="2089" class="roof_cinema_3_7" />
 <tile id="2090" class="roof_cinema_4_7" />
 <tile id="2091" class="roof_cinema_5_7" />
 <tile id="2092" class="roof_cinema_6_7" />
 <tile id="2093" class="roof_cinema_7_7" />
 <tile id="2094" class="roof_cinema_8_7" />
 <tile id="2095" class="roof_cinema_9_7" />
 <tile id="2096" class="roof_gym_0_7" />
 <tile id="2097" class="roof_gym_1_7" />
 <tile id="2098" class="roof_gym_2_7" />
 <tile id="2099" class="roof_gym_3_7" />
 <tile id="2100" class="roof_gym_4_7" />
 <tile id="2101" class="roof_gym_5_7" />
 <tile id="2102" class="roof_gym_6_7" />
 <tile id="2103" class="roof_gym_7_7" />
 <tile id="2112" class="roof_office_0_0" />
 <tile id="2113" class="roof_office_1_0" />
 <tile id="2114" class="roof_office_2_0" />
 <tile id="2115" class="roof_office_3_0" />
 <tile id="2116" class="roof_office_4_0" />
 <tile id="2117" class="roof_office_5_0" />
 <tile id="2118" class="roof_office_6_0" />
 <tile id="2119" class="roof_office_7_0" />
 <tile id="2120" class="roof_office_8_0" />
 <tile id="2121" class="roof_office_9_0" />
 <tile id="2122" class="roof_workshop_0_0" />
 <tile id="2123" class="roof_workshop_1_0" />
 <tile id="2124" class="roof_workshop_2_0" />
 <tile id="2125" class="roof_workshop_3_0" />
 <tile id="2126" class="roof_workshop_4_0" />
 <tile id="2127" class="roof_workshop_5_0" />
 <tile id="2128" class="roof_workshop_6_0" />
 <tile id="2129" class="roof_workshop_7_0" />
 <tile id="2130" class="roof_workshop_8_0" />
 <tile id="2131" class="roof_workshop_9_0" />
 <tile id="2132" class="roof_workshop_10_0" />
 <tile id="2133" class="roof_workshop_11_0" />
 <tile id="2134" class="roof_school_0_0" />
 <tile id="2135" class="roof_school_1_0" />
 <tile id="2136" class="roof_school_2_0" />
 <tile id="2137" class="roof_school_3_0" />
 <tile id="2138" class="roof_school_4_0" />
 <tile id="2139" class="roof_school_5_0" />
 <tile id="2140" class="roof_school_6_0" />
 <tile id="2141" class="roof_school_7_0" />
 <tile id="2142" class="roof_school_8_0" />
 <tile id="2143" class="roof_school_9_0" />
 <tile id="2144" class="roof_school_10_0" />
 <tile id="2145" class="roof_school_11_0" />
 <tile id="2146" class="roof_school_12_0" />
 <tile id="2147" class="roof_school_13_0" />
 <tile id="2148" class="roof_school_14_0" />
 <tile id="2149" class="roof_school_15_0" />
 <tile id="2150" class="roof_library_0_0" />
 <tile id="2151" class="roof_library_1_0" />
 <tile id="2152" class="roof_library_2_0" />
 <tile id="2153" class="roof_library_3_0" />
 <tile id="2154" class="roof_library_4_0" />
 <tile id="2155" class="roof_library_5_0" />
 <tile id="2156" class="roof_library_6_0" />
 <tile id="2157" class="roof_library_7_0" />
 <tile id="2158" class="roof_library_8_0" />
 <tile id="2159" class="roof_library_9_0" />
 <tile id="2176" class="roof_office_0_1" />
 <tile id="2177" class="roof_office_1_1" />
 <tile id="2178" class="roof_office_2_1" />
 <tile id="2179" class="roof_office_3_1" />
 <tile id="2180" class="roof_office_4_1" />
 <tile id="2181" class="roof_office_5_1" />
 <tile id="2182" class="roof_office_6_1" />
 <tile id="2183" class="roof_office_7_1" />
 <tile id="2184" class="roof_office_8_1" />
 <tile id="2185" class="roof_office_9_1" />
 <tile id="2186" class="roof_workshop_0_1" />
 <tile id="2187" class="roof_workshop_1_1" />
 <tile id="2188" class="roof_workshop_2_1" />
 <tile id="2189" class="roof_workshop_3_1" />
 <tile id="2190" class="roof_workshop_4_1" />
 <tile id="2191" class="roof_workshop_5_1" />
 <tile id="2192" class="roof_workshop_6_1" />
 <tile id="2193" class="roof_workshop_7_1" />
 <tile id="2194" class="roof_workshop_8_1" />
 <tile id="2195" class="roof_workshop_9_1" />
 <tile id="2196" class="roof_workshop_10_1" />
 <tile id="2197" class="roof_workshop_11_1" />
 <tile id="2198" class="roof_school_0_1" />
 <tile id="2199" class="roof_school_1_1" />
 <tile id="2200" class="roof_school_2_1" />
 <tile id="2201" class="roof_school_3_1" />
 <tile id="2202" class="roof_school_4_1" />
 <tile id="2203" class="roof_school_5_1" />
 <tile id="2204" class="roof_school_6_1" />
 <tile id="2205" class="roof_school_7_1" />
 <tile id="2206" class="roof_school_8_1" />
 <tile id="2207" class="roof_school_9_1" />
 <tile id="2208" class="roof_school_10_1" />
 <tile id="2209" class="roof_school_11_1" />
 <tile id="2210" class="roof_school_12_1" />
 <tile id="2211" class="roof_school_13_1" />
 <tile id="2212" class="roof_school_14_1" />
 <tile id="2213" class="roof_school_15_1" />
 <tile id="2214" class="roof_library_0_1" />
 <tile id="2215" class="roof_library_1_1" />
 <tile id="2216" class="roof_library_2_1" />
 <tile id="2217" class="roof_library_3_1" />
 <tile id="2218" class="roof_library_4_1" />
 <tile id="2219" class="roof_library_5_1" />
 <tile id="2220" class="roof_library_6_1" />
 <tile id="2221" class="roof_library_7_1" />
 <tile id="2222" class="roof_library_8_1" />
 <tile id="2223" class="roof_library_9_1" />
 <tile id="2240" class="roof_office_0_2" />
 <tile id="2241" class="roof_office_1_2" />
 <tile id="2242" class="roof_office_2_2" />
 <tile id="2243" class="roof_office_3_2" />
 <tile id="2244" class="roof_office_4_2" />
 <tile id="2245" class="roof_office_5_2" />
 <tile id="2246" class="roof_office_6_2" />
 <tile id="2247" class="roof_office_7_2" />
 <tile id="2248" class="roof_office_8_2" />
 <tile id="2249" class="roof_office_9_2" />
 <tile id="2250" class="roof_workshop_0_2" />
 <tile id="2251" class="roof_workshop_1_2" />
 <tile id="2252" class="roof_workshop_2_2" />
 <tile id="2253" class="roof_workshop_3_2" />
 <tile id="2254" class="roof_workshop_4_2" />
 <tile id="2255" class="roof_workshop_5_2" />
 <tile id="2256" class="roof_workshop_6_2" />
 <tile id="2257" class="roof_workshop_7_2" />
 <tile id="2258" class="roof_workshop_8_2" />
 <tile id="2259" class="roof_workshop_9_2" />
 <tile id="2260" class="roof_workshop_10_2" />
 <tile id="2261" class="roof_workshop_11_2" />
 <tile id="2262" class="roof_school_0_2" />
 <tile id="2263" class="roof_school_1_2" />
 <tile id="2264" class="roof_school_2_2" />
 <tile id="2265" class="roof_school_3_2" />
 <tile id="2266" class="roof_school_4_2" />
 <tile id="2267" class="roof_school_5_2" />
 <tile id="2268" class="roof_school_6_2" />
 <tile id="2269" class="roof_school_7_2" />
 <tile id="2270" class="roof_school_8_2" />
 <tile id="2271" class="roof_school_9_2" />
 <tile id="2272" class="roof_school_10_2" />
 <tile id="2273" class="roof_school_11_2" />
 <tile id="2274" class="roof_school_12_2" />
 <tile id="2275" class="roof_school_13_2" />
 <tile id="2276" class="roof_school_14_2" />
 <tile id="2277" class="roof_school_15_2" />
 <tile id="2278" class="roof_library_0_2" />
 <tile id="2279" class="roof_library_1_2" />
 <tile id="2280" class="roof_library_2_2" />
 <tile id="2281" class="roof_library_3_2" />
 <tile id="2282" class="roof_library_4_2" />
 <tile id="2283" class="roof_library_5_2" />
 <tile id="2284" class="roof_library_6_2" />
 <tile id="2285" class="roof_library_7_2" />
 <tile id="2286" class="roof_library_8_2" />
 <tile id="2287" class="roof_library_9_2" />
 <tile id="2304" class="roof_office_0_3" />
 <tile id="2305" class="roof_office_1_3" />
 <tile id="2306" class="roof_office_2_3" />
 <tile id="2307" class="roof_office_3_3" />
 <tile id="2308" class="roof_office_4_3" />
 <tile id="2309" class="roof_office_5_3" />
 <tile id="2310" class="roof_office_6_3" />
 <tile id="2311" class="roof_office_7_3" />
 <tile id="2312" class="roof_office_8_3" />
 <tile id="2313" class="roof_office_9_3" />
 <tile id="2314" class="roof_workshop_0_3" />
 <tile id="2315" class="roof_workshop_1_3" />
 <tile id="2316" class="roof_workshop_2_3" />
 <tile id="2317" class="roof_workshop_3_3" />
 <tile id="2318" class="roof_workshop_4_3" />
 <tile id="2319" class="roof_workshop_5_3" />
 <tile id="2320" class="roof_workshop_6_3" />
 <tile id="2321" class="roof_workshop_7_3" />
 <tile id="2322" class="roof_workshop_8_3" />
 <tile id="2323" class="roof_workshop_9_3" />
 <tile id="2324" class="roof_workshop_10_3" />
 <tile id="2325" class="roof_workshop_11_3" />
 <tile id="2326" class="roof_school_0_3" />
 <tile id="2327" class="roof_school_1_3" />
 <tile id="2328" class="roof_school_2_3" />
 <tile id="2329" class="roof_school_3_3" />
 <tile id="2330" class="roof_school_4_3" />
 <tile id="2331" class="roof_school_5_3" />
 <tile id="2332" class="roof_school_6_3" />
 <tile id="2333" class="roof_school_7_3" />
 <tile id="2334" class="roof_school_8_3" />
 <tile id="2335" class="roof_school_9_3" />
 <tile id="2336" class="roof_school_10_3" />
 <tile id="2337" class="roof_school_11_3" />
 <tile id="2338" class="roof_school_12_3" />
 <tile id="2339" class="roof_school_13_3" />
 <tile id="2340" class="roof_school_14_3" />
 <tile id="2341" class="roof_school_15_3" />
 <tile id="2342" class="roof_library_0_3" />
 <tile id="2343" class="roof_library_1_3" />
 <tile id="2344" class="roof_library_2_3" />
 <tile id="2345" class="roof_library_3_3" />
 <tile id="2346" class="roof_library_4_3" />
 <tile id="2347" class="roof_library_5_3" />
 <tile id="2348" class="roof_library_6_3" />
 <tile id="2349" class="roof_library_7_3" />
 <tile id="2350" class="roof_library_8_3" />
 <tile id="2351" class="roof_library_9_3" />
 <tile id="2368" class="roof_office_0_4" />
 <tile id="2369" class="roof_office_1_4" />
 <tile id="2370" class="roof_office_2_4" />
 <tile id="2371" class="roof_office_3_4" />
 <tile id="2372" class="roof_office_4_4" />
 <tile id="2373" class="roof_office_5_4" />
 <tile id="2374" class="roof_office_6_4" />
 <tile id="2375" class="roof_office_7_4" />
 <tile id="2376" class="roof_office_8_4" />
 <tile id="2377" class="roof_office_9_4" />
 <tile id="2378" class="roof_workshop_0_4" />
 <tile id="2379" class="roof_workshop_1_4" />
 <tile id="2380" class="roof_workshop_2_4" />
 <tile id="2381" class="roof_workshop_3_4" />
 <tile id="2382" class="roof_workshop_4_4" />
 <tile id="2383" class="roof_workshop_5_4" />
 <tile id="2384" class="roof_workshop_6_4" />
 <tile id="2385" class="roof_workshop_7_4" />
 <tile id="2386" class="roof_workshop_8_4" />
 <tile id="2387" class="roof_workshop_9_4" />
 <tile id="2388" class="roof_workshop_10_4" />
 <tile id="2389" class="roof_workshop_11_4" />
 <tile id="2390" class="roof_school_0_4" />
 <tile id="2391" class="roof_school_1_4" />
 <tile id="2392" class="roof_school_2_4" />
 <tile id="2393" class="roof_school_3_4" />
 <tile id="2394" class="roof_school_4_4" />
 <tile id="2395" class="roof_school_5_4" />
 <tile id="2396" class="roof_school_6_4" />
 <tile id="2397" class="roof_school_7_4" />
 <tile id="2398" class="roof_school_8_4" />
 <tile id="2399" class="roof_school_9_4" />
 <tile id="2400" class="roof_school_10_4" />
 <tile id="2401" class="roof_school_11_4" />
 <tile id="2402" class="roof_school_12_4" />
 <tile id="2403" class="roof_school_13_4" />
 <tile id="2404" class="roof_school_14_4" />
 <tile id="2405" class="roof_school_15_4" />
 <tile id="2406" class="roof_library_0_4" />
 <tile id="2407" class="roof_library_1_4" />
 <tile id="2408" class="roof_library_2_4" />
 <tile id="2409" class="roof_library_3_4" />
 <tile id="2410" class="roof_library_4_4" />
 <tile id="2411" class="roof_library_5_4" />
 <tile id="2412" class="roof_library_6_4" />
 <tile id="2413" class="roof_library_7_4" />
 <tile id="2414" class="roof_library_8_4" />
 <tile id="2415" class="roof_library_9_4" />
 <tile id="2432" class="roof_office_0_5" />
 <tile id="2433" class="roof_office_1_5" />
 <tile id="2434" class="roof_office_2_5" />
 <tile id="2435" class="roof_office_3_5" />
 <tile id="2436" class="roof_office_4_5" />
 <tile id="2437" class="roof_office_5_5" />
 <tile id="2438" class="roof_office_6_5" />
 <tile id="2439" class="roof_office_7_5" />
 <tile id="2440" class="roof_office_8_5" />
 <tile id="2441" class="roof_office_9_5" />
 <tile id="2442" class="roof_workshop_0_5" />
 <tile id="2443" class="roof_workshop_1_5" />
 <tile id="2444" class="roof_workshop_2_5" />
 <tile id="2445" class="roof_workshop_3_5" />
 <tile id="2446" class="roof_workshop_4_5" />
 <tile id="2447" class="roof_workshop_5_5" />
 <tile id="2448" class="roof_workshop_6_5" />
 <tile id="2449" class="roof_workshop_7_5" />
 <tile id="2450" class="roof_workshop_8_5" />
 <tile id="2451" class="roof_workshop_9_5" />
 <tile id="2452" class="roof_workshop_10_5" />
 <tile id="2453" class="roof_workshop_11_5" />
 <tile id="2454" class="roof_school_0_5" />
 <tile id="2455" class="roof_school_1_5" />
 <tile id="2456" class="roof_school_2_5" />
 <tile id="2457" class="roof_school_3_5" />
 <tile id="2458" class="roof_school_4_5" />
 <tile id="2459" class="roof_school_5_5" />
 <tile id="2460" class="roof_school_6_5" />
 <tile id="2461" class="roof_school_7_5" />
 <tile id="2462" class="roof_school_8_5" />
 <tile id="2463" class="roof_school_9_5" />
 <tile id="2464" class="roof_school_10_5" />
 <tile id="2465" class="roof_school_11_5" />
 <tile id="2466" class="roof_school_12_5" />
 <tile id="2467" class="roof_school_13_5" />
 <tile id="2468" class="roof_school_14_5" />
 <tile id="2469" class="roof_school_15_5" />
 <tile id="2470" class="roof_library_0_5" />
 <tile id="2471" class="roof_library_1_5" />
 <tile id="2472" class="roof_library_2_5" />
 <tile id="2473" class="roof_library_3_5" />
 <tile id="2474" class="roof_library_4_5" />
 <tile id="2475" class="roof_library_5_5" />
 <tile id="2476" class="roof_library_6_5" />
 <tile id="2477" class="roof_library_7_5" />
 <tile id="2478" class="roof_library_8_5" />
 <tile id="2479" class="roof_library_9_5" />
 <tile id="2496" class="roof_office_0_6" />
 <tile id="2497" class="roof_office_1_6" />
 <tile id="2498" class="roof_office_2_6" />
 <tile id="2499" class="roof_office_3_6" />
 <tile id="2500" class="roof_office_4_6" />
 <tile id="2501" class="roof_office_5_6" />
 <tile id="2502" class="roof_office_6_6" />
 <tile id="2503" class="roof_office_7_6" />
 <tile id="2504" class="roof_office_8_6" />
 <tile id="2505" class="roof_office_9_6" />
 <tile id="2506" class="roof_workshop_0_6" />
 <tile id="2507" class="roof_workshop_1_6" />
 <tile id="2508" class="roof_workshop_2_6" />
 <tile id="2509" class="roof_workshop_3_6" />
 <tile id="2510" class="roof_workshop_4_6" />
 <tile id="2511" class="roof_workshop_5_6" />
 <tile id="2512" class="roof_workshop_6_6" />
 <tile id="2513" class="roof_workshop_7_6" />
 <tile id="2514" class="roof_workshop_8_6" />
 <tile id="2515" class="roof_workshop_9_6" />
 <tile id="2516" class="roof_workshop_10_6" />
 <tile id="2517" class="roof_workshop_11_6" />
 <tile id="2518" class="roof_school_0_6" />
 <tile id="2519" class="roof_school_1_6" />
 <tile id="2520" class="roof_school_2_6" />
 <tile id="2521" class="roof_school_3_6" />
 <tile id="2522" class="roof_school_4_6" />
 <tile id="2523" class="roof_school_5_6" />
 <tile id="2524" class="roof_school_6_6" />
 <tile id="2525" class="roof_school_7_6" />
 <tile id="2526" class="roof_school_8_6" />
 <tile id="2527" class="roof_school_9_6" />
 <tile id="2528" class="roof_school_10_6" />
 <tile id="2529" class="roof_school_11_6" />
 <tile id="2530" class="roof_school_12_6" />
 <tile id="2531" class="roof_school_13_6" />
 <tile id="2532" class="roof_school_14_6" />
 <tile id="2533" class="roof_school_15_6" />
 <tile id="2534" class="roof_library_0_6" />
 <tile id="2535" class="roof_library_1_6" />
 <tile id="2536" class="roof_library_2_6" />
 <tile id="2537" class="roof_library_3_6" />
 <tile id="2538" class="roof_library_4_6" />
 <tile id="2539" class="roof_library_5_6" />
 <tile id="2540" class="roof_library_6_6" />
 <tile id="2541" class="roof_library_7_6" />
 <tile id="2542" class="roof_library_8_6" />
 <tile id="2543" class="roof_library_9_6" />
 <tile id="2560" class="roof_office_0_7" />
 <tile id="2561" class="roof_office_1_7" />
 <tile id="2562" class="roof_office_2_7" />
 <tile id="2563" class="roof_office_3_7" />
 <tile id="2564" class="roof_office_4_7" />
 <tile id="2565" class="roof_office_5_7" />
 <tile id="2566" class="roof_office_6_7" />
 <tile id="2567" class="roof_office_7_7" />
 <tile id="2568" class="roof_office_8_7" />
 <tile id="2569" class="roof_office_9_7" />
 <tile id="2570" class="roof_workshop_0_7" />
 <tile id="2571" class="roof_workshop_1_7" />
 <tile id="2572" class="roof_workshop_2_7" />
 <tile id="2573" class="roof_workshop_3_7" />
 <tile id="2574" class="roof_workshop_4_7" />
 <tile id="2575" class="roof_workshop_5_7" />
 <tile id="2576" class="roof_workshop_6_7" />
 <tile id="2577" class="roof_workshop_7_7" />
 <tile id="2578" class="roof_workshop_8_7" />
 <tile id="2579" class="roof_workshop_9_7" />
 <tile id="2580" class="roof_workshop_10_7" />
 <tile id="2581" class="roof_workshop_11_7" />
 <tile id="2582" class="roof_school_0_7" />
 <tile id="2583" class="roof_school_1_7" />
 <tile id="2584" class="roof_school_2_7" />
 <tile id="2585" class="roof_school_3_7" />
 <tile id="2586" class="roof_school_4_7" />
 <tile id="2587" class="roof_school_5_7" />
 <tile id="2588" class="roof_school_6_7" />
 <tile id="2589" class="roof_school_7_7" />
 <tile id="2590" class="roof_school_8_7" />
 <tile id="2591" class="roof_school_9_7" />
 <tile id="2592" class="roof_school_10_7" />
 <tile id="2593" class="roof_school_11_7" />
 <tile id="2594" class="roof_school_12_7" />
 <tile id="2595" class="roof_school_13_7" />
 <tile id="2596" class="roof_school_14_7" />
 <tile id="2597" class="roof_school_15_7" />
 <tile id="2598" class="roof_library_0_7" />
 <tile id="2599" class="roof_library_1_7" />
 <tile id="2600" class="roof_library_2_7" />
 <tile id="2601" class="roof_library_3_7" />
 <tile id="2602" class="roof_library_4_7" />
 <tile id="2603" class="roof_library_5_7" />
 <tile id="2604" class="roof_library_6_7" />
 <tile id="2605" class="roof_library_7_7" />
 <tile id="2606" class="roof_library_8_7" />
 <tile id="2607" class="roof_library_9_7" />
 <tile id="2646" class="roof_school_0_8" />
 <tile id="2647" class="roof_school_1_8" />
 <tile id="2648" class="roof_school_2_8" />
 <tile id="2649" class="roof_school_3_8" />
 <tile id="2650" class="roof_school_4_8" />
 <tile id="2651" class="roof_school_5_8" />
 <tile id="2652" class="roof_school_6_8" />
 <tile id="2653" class="roof_school_7_8" />
 <tile id="2654" class="roof_school_8_8" />
 <tile id="2655" class="roof_school_9_8" />
 <tile id="2656" class="roof_school_10_8" />
 <tile id="2657" class="roof_school_11_8" />
 <tile id="2658" class="roof_school_12_8" />
 <tile id="2659" class="roof_school_13_8" />
 <tile id="2660" class="roof_school_14_8" />
 <tile id="2661" class="roof_school_15_8" />
 <tile id="2662" class="roof_library_0_8" />
 <tile id="2663" class="roof_library_1_8" />
 <tile id="2664" class="roof_library_2_8" />
 <tile id="2665" class="roof_library_3_8" />
 <tile id="2666" class="roof_library_4_8" />
 <tile id="2667" class="roof_library_5_8" />
 <tile id="2668" class="roof_library_6_8" />
 <tile id="2669" class="roof_library_7_8" />
 <tile id="2670" class="roof_library_8_8" />
 <tile id="2671" class="roof_library_9_8" />
</tileset>
