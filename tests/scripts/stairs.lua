-- The stairs of the house lead up and down, and a hop leads off a tomb whose edge stops a walker.
assert(bot:walk_to("0xA9B4010B [107 63 97.2]"))
assert(math.abs(bot:me().pos[3] - 97.205) < 0.01, bot:me().location)
assert(bot:walk_to("0xA9B40023 [108 53 94]"))
assert(not bot:me().indoors)

bot:command("@teleloc 0x01250102 [30 -7.85 0.905]")
assert(bot:wait_for("arrived"))
assert(bot:walk_to("0x01250100 [30 -28 0]"))
