-- A goal that cannot be reached fails promptly, with the reason.
local function fails(place, reason, within)
  local began = now()
  local arrived, why = bot:walk_to(place)
  assert(not arrived and why:find(reason), why)
  assert(now() - began < within, now() - began)
end

fails("0x01250100 [30 -29 0]", "only a portal", 0.1)
fails("10N, 10E", "have no cell", 0.1)
fails("0xA9B40199 [84 35 94]", "have no cell", 0.1)
fails("0xA9B40019 [76.5 21 97]", "no way leads nearer", 15) -- the top of the well

assert(bot:walk_to("0xA9B40024 [101 84 94]"))
bot:command("@lock")
fails("Chest", "Door, which will not open", 20)

-- A place in the air, or under the ground, is not the floor there.
assert(select(2, bot:walk_to("0xA9B40019 [84 10 110]")):find("16.0 m above the floor"))
assert(select(2, bot:walk_to("0xA9B40019 [84 10 0]")):find("94.0 m below the floor"))
