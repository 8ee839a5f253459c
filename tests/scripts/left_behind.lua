-- A creature that was left behind is forgotten with its weapon, and comes back armed.
local sword = "0x809B4001"
assert(bot:find(sword).keeper == bot:find("Watchman").id)
bot:command("@teleloc 0xA5B40019 [84 7.1 150]")
bot:sleep(40)
assert(not bot:find("Watchman") and not bot:find(sword))
bot:command("@teleloc 0xA9B40019 [84 7.1 94.005]")
bot:sleep(2)
assert(bot:find(sword).cell == bot:find("Watchman").cell)
