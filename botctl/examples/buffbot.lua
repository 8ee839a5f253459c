-- Buffs whoever tells it "buff", in the order that they asked. The usual spell is one that the sandbox gives.
--   botctl run buffbot.lua [SECONDS [SPELL...]]
local stop_at = now() + (tonumber(arg[1]) or 60)
local spells = arg[2] and { table.unpack(arg, 2) } or { "Strength Other I" }
local post = bot:me().location

local function serve(request)
  for _, spell in ipairs(spells) do
    local done, why = bot:cast(spell, request)
    if not done then return "I could not cast " .. spell .. ": " .. why end
  end
  return "You are buffed. Safe travels!"
end

-- It begins with itself, if it knows those forms of the spells.
local known = {}
for _, spell in ipairs(bot:me().spells) do known[spell:lower()] = true end
for _, spell in ipairs(spells) do
  assert(known[spell:lower()], 'there is no "' .. spell .. '" in the spell book')
  local for_self = spell:lower():gsub(" other", " self")
  if for_self ~= spell:lower() and known[for_self] then assert(bot:cast(for_self)) end
end

bot:say('Tell me "buff", and I will make you stronger.')
while now() < stop_at do
  local request = bot:wait_for("tell", 5, { containing = "buff" })
  -- Only the word itself counts, or two buff bots would answer each other for ever.
  if request and request.text:lower():find("%f[%a]buffs?%f[%A]") then
    bot:tell(request.from, serve(request))
    bot:walk_to(post)
  end
end
