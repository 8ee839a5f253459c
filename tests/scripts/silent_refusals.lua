-- ACE ignores these requests, or refuses them only in the chat. Each fails with a reason, and soon.
local birch = assert(login("birch"))
local function fails(reason, act)
  local began = now()
  local done, why = act()
  assert(not done and why:find(reason, 1, true), why)
  assert(now() - began < 3, reason .. " took too long")
end

fails("that cannot be used", function() return bot:use("Wand") end)
fails("that cannot be inscribed", function() return bot:inscribe("Pyreal", "Mine") end)
assert(bot:buy("Smith", "Apple"))
fails("that cannot be read", function() return bot:read("Apple") end)
assert(bot:find("Apple"), "it was not eaten")

fails("fellowship", function() return bot:say("Hello", { channel = "fellowship" }) end)
fails("channel", function() return bot:say("Hello", { channel = "patron" }) end)
fails("the server refused", function() return bot:friend("Nobody") end)

assert(bot:fellowship("found", "Robber Hunt") and bot:walk_to("Birch"))
for _, offer in ipairs({
  function() return bot:fellowship("recruit", "Birch") end,
  function() return bot:swear("Birch") end,
}) do
  together(function() fails("Birch declines", offer) end, function()
    assert(birch:wait_for("question") and birch:answer(false))
  end)
end

-- The second to accept a trade has the goods when the verb returns.
assert(bot:trade("open", "Birch") and bot:trade("offer", "Apple") and bot:trade("accept"))
assert(birch:trade("accept") and birch:find("Apple").keeper == birch:me().id)
assert(bot:wait_for("trade", 1, { containing = "completed" }))

bot:command("@ci ruby 200")
assert(birch:trade("offer", "Apple") and birch:trade("accept"))
fails("could not be made", function() return bot:trade("accept") end)

-- A suicide has no killer to tell of it.
assert(bot:die() and bot:wait_for("died", 0) and bot:me().vitals.health.now > 0)
assert(not bot:wait_for("died", 0), "it is told once")
fails("cannot be used", function() return bot:use("Wand") end)
