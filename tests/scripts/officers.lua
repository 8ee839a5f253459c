-- A monarch names officers, bans and locks, and each learns whether it was done.
local birch, cedar = assert(login("birch")), assert(login("cedar"))
local function fails(why, result, reason) assert(not result and reason:find(why), reason or "it was done") end
local function swear(vassal)
  together(function() assert(vassal:swear("Ash")) end, function() assert(bot:wait_for("question") and bot:answer(true)) end)
end

fails("not in an allegiance", bot:allegiance("lock"))
swear(birch)
swear(cedar)
local allegiance = assert(bot:allegiance("set_name", "The Grove"))
assert(allegiance.name == "The Grove" and allegiance.members == 3 and allegiance.member.rank == 2)
assert(bot:allegiance("info", "cedar").member.name == "Cedar")

fails("lack the authority", birch:allegiance("set_motd", "Mutiny"))
fails("Nobody not found", bot:allegiance("set_officer", "Nobody", {level = 1}))
fails("1, 2 or 3", bot:allegiance("set_officer", "Birch", {level = 4}))
assert(bot:allegiance("set_officer_title", "Voice", {level = 1}) and bot:allegiance("set_officer", "Birch", {level = 1}))
assert(bot:report("officers").rows[2] == "Birch (Voice)")
assert(not bot:wait_for("chat", 0, {containing = "Allegiance Officers"}), "a report that was only fetched is not in the chat")
assert(bot:command("/allegiance officer") and bot:wait_for("chat", 1, {containing = "Allegiance Officers"}))
assert(birch:allegiance("set_motd", "Hunt at nine") and cedar:report("motd").text:find("Hunt at nine"))

assert(bot:allegiance("ban", "Cedar").members == 2 and bot:report("bans").rows[1] == "Cedar")
fails("not accepting", cedar:swear("Ash"))
assert(bot:allegiance("unban", "Cedar") and #bot:report("bans").rows == 0 and bot:allegiance("lock"))
fails("not accepting", cedar:swear("Ash"))
assert(bot:allegiance("approve", "Cedar"))
swear(cedar)
assert(#bot:allegiance("boot", "Birch").vassals == 1)

assert(birch:option("take_corpse_permits", true) and birch:options().take_corpse_permits)
assert(bot:permit("Birch") and birch:report("consent").rows[1] == "Ash")
assert(birch:return_permit("Ash") and #birch:report("consent").rows == 0)
assert(bot:squelch("Birch", {kind = "tell"}).squelched[1] == "Birch" and bot:filter("emote").filtered[1] == "emote")
assert(bot:command("/squelch") and bot:wait_for("chat", 1, {containing = "Squelched: Birch (tell). Filtered: emote."}))
assert(bot:squelch("Birch", {account = true}) and #bot:squelch("Birch", {remove = true}).squelched == 0)
