<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="80">
<general>
<mode>real</mode>
<gametype>Omaha PL 0,50€/1€</gametype>
<tablename>Fir & Yew, 123456</tablename>
<tablecurrency>EUR</tablecurrency>
<currency>GBP</currency>
<nickname>Ann</nickname>
</general>
<game gamecode="8001">
<general>
<startdate>03-Sep-2025 20:00:00</startdate>
<players>
<player seat="1" name="Ann" chips="100€" dealer="1" win="10,20€" bet="7€"/>
<player seat="2" name="" chips="0€" dealer="0" win="0€" bet="0€"/>
<player seat="3" name="Bob &amp; Co" chips="100€" dealer="0" win="0€" bet="0,50€"/>
<player seat="6" name="Zoë" chips="1.000€" dealer="0" win="0€" bet="3€"/>
</players>
</general>
<round no="0">
<action no="1" player="Bob &amp; Co" type="1" sum="0,50€"/>
<action no="2" player="Zoë" type="2" sum="1€"/>
</round>
<round no="1">
<cards type="Pocket" player="Zoë">X X X X X</cards>
<action no="5" player="Zoë" type="3" sum="2€"/>
<cards type="Pocket" player="Ann">HA HK C10 D10 S2</cards>
<action no="3" player="Ann" type="23" sum="3€"/>
<action no="4" player="Bob &amp; Co" type="0" sum="0€"/>
</round>
<round no="2">
<cards type="Flop" player="">SK D8 C3</cards>
<action no="6" player="Zoë" type="4" sum="0€"/>
<action no="10" player="Zoë" type="0" sum="0€"/>
<action no="9" player="Ann" type="5" sum="4€"/>
</round>
</game>
</session>
<session sessioncode="81">
<general>
<gametype>Holdem NL</gametype>
<tablename>Twister, 8200001</tablename>
<tournamentname>Twister</tournamentname>
<currency>EUR</currency>
<nickname>Ann</nickname>
<uncalled_bet_enabled>true</uncalled_bet_enabled>
</general>
<game gamecode="8002">
<general>
<startdate>2025-09-03 21:00:00</startdate>
<players>
<player seat="3" name="Ann" chips="700" dealer="1" win="0" bet="700"/>
<player seat="8" name="Bob" chips="300" dealer="0" win="600" bet="300"/>
</players>
</general>
<round no="0">
<action no="1" player="Ann" type="1" sum="10"/>
<action no="2" player="Bob" type="2" sum="20"/>
</round>
<round no="1">
<cards type="Pocket" player="Ann">HA HK</cards>
<action no="3" player="Ann" type="23" sum="700"/>
<cards type="Pocket" player="Bob">C9 D9</cards>
<action no="4" player="Bob" type="7" sum="280"/>
</round>
<round no="2"><cards type="Flop">SQ D8 C3</cards></round>
<round no="3"><cards type="Turn">DJ</cards></round>
<round no="4"><cards type="River">H5</cards></round>
</game>
</session>
