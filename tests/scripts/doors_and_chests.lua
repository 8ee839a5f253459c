-- A shut door blocks a run, a walk opens it, and a chest gives up what it holds.
assert(bot:walk_to("0xA9B40024 [102 84 94]"))
bot:face(90)
bot:move(2)
assert(not bot:me().indoors and bot:find("Door").open == false)

local contents = assert(bot:open("Chest"))
assert(bot:find("Door").open and #contents == 1 and contents[1].name == "Ruby")
assert(#bot:open("Chest") == 1, "opening it twice leaves it open")
assert(bot:pick_up("Ruby"))
assert(bot:close("Chest"))
assert(#bot:loot("Chest") == 0 and bot:find("Ruby").keeper == bot:me().id)

assert(bot:close("Door"))
assert(bot:find("Door").open == false)
assert(bot:walk_to("0xA9B40024 [100 84 94]"))
