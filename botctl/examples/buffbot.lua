-- Buffs whoever tells it "buff", in the order that they asked.
--   botctl run buffbot.lua [SECONDS]
local stop_at = now() + (tonumber(arg[1]) or 60)
local spells = { "Strength Other I" }
local post = bot:me().location

local function serve(request)
  for _, spell in ipairs(spells) do
    local done, why = bot:cast(spell, request)
    if not done then return "I could not cast " .. spell .. ": " .. why end
  end
  return "You are buffed. Safe travels!"
end

assert(bot:cast("Strength Self I"))
bot:say('Tell me "buff", and I will make you stronger.')
while now() < stop_at do
  local request = bot:wait_for("tell", 5, { containing = "buff" })
  -- Only the word itself counts, or two buff bots would answer each other for ever.
  if request and request.text:lower():find("%f[%a]buffs?%f[%A]") then
    bot:tell(request.from, serve(request))
    bot:walk_to(post)
  end
end
