-- ACE calls a use or a spell done even when it has refused it, and says why apart from that, or only in the chat.
assert(select(2, bot:cast("Flame Bolt I", "Smith")) == "the server refused: That cannot be cast on Smith.")
assert(select(2, bot:use_on("Lead Scarab", "Short Sword")) == "the server refused: Those cannot be used together.")
bot:command("@ci scroll")
bot:sleep(0.2)
assert(select(2, bot:use("Scroll")) == "the server refused: You are not trained in void magic.")

-- A harmful spell is never cast on the caster.
local mana = bot:me().vitals.mana.now
assert(select(2, bot:cast("Flame Bolt I")) == "that spell needs a target other than its caster")
assert(select(2, bot:cast("Flame Bolt I", bot:me())):find("other than its caster"))
assert(bot:me().vitals.mana.now >= mana)

-- An attack that cannot succeed fails at once, and again when the last arrow has gone.
assert(bot:buy("Smith", "Bow") and bot:equip("Bow") and bot:buy("Smith", "Arrow"))
assert(bot:use("Portal to the Crypt") and bot:walk_to("Grave Robber", { within = 3 }))
local began = now()
assert(select(2, bot:attack("Grave Robber")) == "that weapon needs ammunition" and now() - began < 0.1)
assert(bot:equip("Arrow"))
assert(select(2, bot:attack("Grave Robber")) == "the server refused: You are out of ammunition!" and now() - began < 10)
