<?xml version="1.0" encoding="utf-8"?>
<locations type="CrossroadsOfDereth" updated="633014139024843750">
    <loc id="1" name="Millbrook" type="Town" NS="42.9" EW="34.4">A town by the river.</loc>
    <loc id="2" name="Old Crypt" type="Dungeon" NS="42.2" EW="33.7" dungeonId="293">Restrictions: 1-6</loc>
    <loc id="3" name="Millbrook to Saltmarsh" type="TownPortal" NS="42.8" EW="34.6" exitNS="-12.5" exitEW="-60"></loc>
    <loc id="4" name="Saltmarsh" type="Town" NS="-12.5" EW="-60"></loc>
    <loc id="5" name="Lost Tower" type="_Unknown" NS="0" EW="0"></loc>
</locations>
