-- The stairs of the house lead up and down.
assert(bot:walk_to("0xA9B4010B [107 63 97.2]"))
assert(math.abs(bot:me().pos[3] - 97.205) < 0.01, bot:me().location)
assert(bot:walk_to("0xA9B40023 [108 53 94]"))
assert(not bot:me().indoors)
