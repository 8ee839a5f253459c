-- Prints what each verb gives back, as a line of JSON.
local function json(value)
  if type(value) == "string" then return '"' .. value:gsub('[%c"\\]', " ") .. '"' end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  if #value > 0 or next(value) == nil then
    for index, item in ipairs(value) do parts[index] = json(item) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do parts[#parts + 1] = json(tostring(key)) .. ":" .. json(item) end
  return "{" .. table.concat(parts, ",") .. "}"
end

local function show(verb, result, reason)
  assert(result, verb .. ": " .. tostring(reason))
  print(json { verb = verb, result = result })
  return result
end

local birch = assert(login("birch", { password = "secret" }))
local function agreeing(who, act)
  together(act, function() assert(who:wait_for("question") and who:answer(true)) end)
end

show("globals", { account = bot.account, now = now(), second = arg[2], count = select("#", ...) })
show("arrived", bot:wait_for("arrived"))
show("me", bot:me())
show("nearby", bot:nearby())
show("inventory", bot:inventory())
show("find", bot:find("Door"))
show("sheet", bot:sheet())
show("characters", bot:characters())

show("found", bot:fellowship("found", "Hunters"))
agreeing(birch, function() show("recruit", bot:fellowship("recruit", "Birch")) end)
agreeing(bot, function() show("swear", birch:swear("Bot")) end)
show("friend", bot:friend("Birch"))
show("company", bot:company())
assert(birch:say("Hello") and birch:tell("Bot", "Psst"))
show("speech", bot:wait_for("speech"))
show("tell", bot:wait_for("tell"))
assert(bot:trade("open", "Birch") and birch:trade("offer", "Wand"))
show("trade", bot:trade("offer", "Wand"))
assert(bot:trade("close"))
show("renounce", bot:renounce("Birch"))
show("squelch", bot:squelch("Birch"))
show("log_out", birch:log_out())

show("wares", bot:wares("Smith"))
show("buy", bot:buy("Smith", "Journal"))
show("read", bot:read("Journal"))
assert(bot:inscribe("Short Sword", "Mine"))
show("examine", bot:examine("Short Sword"))
show("open", bot:open("Chest"))
show("loot", bot:loot("Chest"))
assert(bot:give("Ruby", "Warden"))
show("raise", bot:raise("Strength"))

assert(not bot:pick_up("Warden"))
show("refused", bot:wait_for("refused"))
assert(bot:command("@ask Will you?"))
show("question", bot:wait_for("question"))
assert(bot:answer(false) and bot:use("Portal to the Crypt"))
show("monsters", bot:nearby("monster"))
together(function() show("attack", bot:attack("Grave Robber")) end, function()
  local hurt
  repeat
    bot:sleep(0)
    for _, monster in ipairs(bot:nearby("monster")) do hurt = monster.health and monster or hurt end
  until hurt
  show("hurt", hurt)
end)
assert(bot:die())
show("died", bot:wait_for("died"))
assert(bot:command("@drop"))
show("disconnected", bot:wait_for("disconnected", 60))
-- A bot that ends while it is cut off cannot log out.
bot:me()
