-- A command that the server refuses fails, and one that it never answers does not.
assert(select(2, bot:command("/nosuch")):find("Unknown command: nosuch"))
assert(select(2, bot:command("@ci")):find("Invalid parameter count"))
together(function() assert(not bot:command("@nosuch")) end, function() assert(bot:command("@ci ruby")) end)
assert(bot:find("Ruby"))
assert(bot:command("@teleloc 0xA9B40019 [80 4 94]"))
assert(bot:command("@drop") and bot:wait_for("disconnected", 90))
assert(bot:me())
