-- Running straight from the start goes through the inn's door and stops at its north wall.
bot:move(12)
local me = bot:me()
assert(me.cell == "0xA9B40100", me.location)
-- The wall's face is at 39.7, and the body's radius is 0.48.
assert(me.pos[2] >= 38.9 and me.pos[2] <= 39.221, me.location)
