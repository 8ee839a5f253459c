-- A portal takes whoever runs into it or uses it, and nobody who only has to get past it.
assert(bot:walk_to("0xA9B40022 [104.3 28.3 94]"))
assert(bot:walk_to("0xA9B40022 [107.7 37.7 94]"))
assert(not bot:me().indoors)

bot:face(200)
bot:move(2)
assert(bot:me().cell:find("0x0125"), "running into it")
-- No portal takes a player within 3.5 s of the last.
bot:sleep(2)
bot:face(180)
together(function() bot:move(4) end, function() assert(bot:wait_for("arrived", 4)) end)
assert(bot:me().cell:find("0xA9B4"), "running back")

assert(bot:use("Portal to the Crypt"))
assert(bot:me().cell == "0x01250100")
