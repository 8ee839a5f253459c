-- Each of these ends with a reason, and blocks nothing after it.
bot:command("@limbo")
local done, why = bot:use("Portal to the Crypt")
assert(not done and why:find("a teleport has not ended"), why)
assert(bot:use("Portal to the Town"), "it came back by itself")

bot:command("@ask Will you join us?")
assert(bot:wait_for("question").text == "Will you join us?")
assert(select(2, bot:use("Innkeeper")):find("too busy"))
assert(bot:wait_for("chat", 30, { containing = "You answered no" }))
assert(bot:use("Innkeeper"))
bot:command("@ask Are you sure?")
assert(bot:wait_for("question") and bot:answer(true))
assert(bot:wait_for("chat", 1, { containing = "You answered yes" }))

bot:command("@vanish")
done, why = bot:loot("Chest")
assert(not done and why == "it has gone", why)

-- A walk goes on after a dropped connection.
assert(bot:wait_for("disconnected", 0))
bot:command("@drop")
assert(bot:walk_to("42.1N, 31.6E"))
assert(bot:wait_for("disconnected", 0).retry_in < 3)
