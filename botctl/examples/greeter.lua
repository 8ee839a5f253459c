-- Greets each player who comes near, and answers anyone who says hello.
--   botctl run greeter.lua [SECONDS]
local stop_at = now() + (tonumber(arg[1]) or 60)
local greeted = {}

bot:say("Hail! Say hello, and I will answer.")
while now() < stop_at do
  for _, player in ipairs(bot:nearby("player", { within = 15 })) do
    if not greeted[player.id] then
      greeted[player.id] = true
      bot:say("Welcome, " .. player.name .. "!")
    end
  end
  -- Only the word itself counts, or two greeters would welcome Othello for ever.
  local heard = bot:wait_for("speech", 1, { containing = "hello" })
  if heard and heard.text:lower():find("%f[%a]hello%f[%A]") then bot:say("Well met, " .. heard.from .. ".") end
end
