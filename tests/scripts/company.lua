-- Two players band together, swear, trade and fall out.
local birch = assert(login("birch"))
local function agreeing(who, act)
  together(act, function() assert(who:wait_for("question")) assert(who:answer(true)) end)
end
local function hears(who, text)
  repeat
    local heard = who:wait_for("chat", 1)
    if heard and heard.line:find(text, 1, true) then return true end
  until not heard
end

assert(bot:fellowship("found", "Robber Hunt").leader == "Ash")
agreeing(birch, function() assert(#assert(bot:fellowship("recruit", "Birch")).fellows == 2) end)
assert(select(2, birch:fellowship("open")):find("leader"))
assert(bot:command("/f This way") and hears(birch, '[Fellowship] Ash says, "This way"'))
assert(bot:fellowship("promote", "Birch").leader == "Birch")
assert(#birch:fellowship("dismiss", "Ash").fellows == 1 and bot:company().fellowship == nil)

agreeing(bot, function() assert(assert(birch:swear("Ash")).patron == "Ash") end)
assert(bot:company().vassals[1] == "Birch")
assert(birch:say("My liege", { channel = "patron" }) and hears(bot, "[Patron] Birch says"))
assert(bot:command("/a Hail") and hears(birch, "[Allegiance] Ash says"))
assert(#bot:renounce("Birch").vassals == 0)
assert(select(2, bot:command("/a Anyone?")) == "you are not in that channel")

assert(birch:tell("Ash", "Trade?") and hears(bot, "Trade?"))
assert(bot:command("/r Gladly") and hears(birch, 'Ash tells you, "Gladly"'))
assert(bot:trade("open", "Birch") and bot:trade("offer", "Wand") and bot:trade("accept").accepted)
assert(not birch:trade("offer", "Lead Scarab").partner_accepted, "a new offer takes an acceptance back")
assert(bot:trade("accept") and birch:trade("accept") and hears(bot, "The trade is complete"))
assert(not bot:trade("close").open and not bot:find("Wand") and #birch:inventory() == 5)

assert(birch:option("take_gifts", false) and not bot:give("Pyreal", "Birch"))
assert(birch:emote("wave") and hears(bot, "Birch waves."))
assert(bot:squelch("birch").squelched[1] == "Birch")
assert(birch:command("/cg Psst") and not hears(bot, "Psst"))
assert(bot:squelch("Birch", { remove = true }) and birch:command("/cg Again") and hears(bot, "[General] Birch says"))
assert(bot:friend("Birch").friends[1].online)
birch:log_out()
assert(not bot:company().friends[1].online)
