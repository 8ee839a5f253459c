-- What lies higher than the floor is reached by the server's measure, in which the height counts.
bot:command("@ci ruby")
bot:command("@teleloc 0x01250102 [30 -8.2 0.905]")
assert(bot:wait_for("arrived", 5))
assert(bot:drop("Ruby"))
bot:command("@teleloc 0x01250102 [30 -14 0.005]")
assert(bot:wait_for("arrived", 5))
assert(bot:find("Ruby").location:find(" 0%.9%d+%]"), "it lies on the tomb")
assert(bot:pick_up("Ruby"))
